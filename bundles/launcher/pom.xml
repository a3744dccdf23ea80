<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-bundles</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>org.madrigal.launcher</artifactId>
  <name>Madrigal :: Launcher</name>
  <description>Both ends of bin/madrigal: the program, and the bundle that serves it in an instance</description>

  <properties>
    <!-- The version that Karaf ships. -->
    <jline.version>3.30.6</jline.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.karaf.shell</groupId>
      <artifactId>org.apache.karaf.shell.core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.karaf.features</groupId>
      <artifactId>org.apache.karaf.features.core</artifactId>
      <version>${karaf.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.karaf.jaas</groupId>
      <artifactId>org.apache.karaf.jaas.boot</artifactId>
      <version>${karaf.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.cm</artifactId>
    </dependency>
  </dependencies>
</project>
