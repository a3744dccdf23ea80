<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-native-fragments</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>org.madrigal.native.linux-ppc64le</artifactId>
  <name>Madrigal :: Native fragments :: Linux ppc64le</name>
  <description>Native code for Linux on ppc64le</description>

  <properties>
    <native.arch>ppc64le</native.arch>
  </properties>
</project>
