<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-bundles</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>org.madrigal.client.routes</artifactId>
  <name>Madrigal :: Clients :: Routes</name>
  <description>Reads forwarding tables, and follows paths through them</description>

  <dependencies>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.client.discovery</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
