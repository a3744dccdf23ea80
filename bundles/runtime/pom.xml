<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-bundles</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>org.madrigal.runtime</artifactId>
  <name>Madrigal :: Runtime</name>
  <description>What the core, the protocols and the clients share: threads, time and the hosting of others' code</description>

  <dependencies>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
