<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-native-fragments</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>org.madrigal.native.linux-aarch64</artifactId>
  <name>Madrigal :: Native fragments :: Linux aarch64</name>
  <description>Native code for Linux on aarch64</description>

  <properties>
    <native.arch>aarch64</native.arch>
  </properties>
</project>
