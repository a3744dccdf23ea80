<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-bundles</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>org.madrigal.core</artifactId>
  <name>Madrigal :: Core</name>
  <description>The port owner: queues, transactions, dispatch and hot swap</description>

  <dependencies>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
    </dependency>
  </dependencies>
</project>
