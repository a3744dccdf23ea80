<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-bundles</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>org.madrigal.wire</artifactId>
  <name>Madrigal :: Wire</name>
  <description>Addresses, MAD headers and attributes</description>
  <properties>
    <sdk.skip>false</sdk.skip>
  </properties>
</project>
