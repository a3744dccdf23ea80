<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-bundles</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>org.madrigal.settings</artifactId>
  <name>Madrigal :: Settings</name>
  <description>Reads every bundle's settings, and checks them against its metatype description</description>

  <dependencies>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.cm</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>${commons-io.version}</version>
    </dependency>
    <!-- Every Karaf starts this one. -->
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.metatype</artifactId>
      <version>1.2.4</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.utils</artifactId>
      <version>1.11.8</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-text</artifactId>
      <version>${commons-text.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
