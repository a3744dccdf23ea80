<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-bundles</artifactId>
    <version>0.2.0</version>
    <relativePath>../bundles/pom.xml</relativePath>
  </parent>

  <artifactId>madrigal-native-fragments</artifactId>
  <packaging>pom</packaging>
  <name>Madrigal :: Native fragments</name>
  <description>The native code of each platform, as fragments of the jnr-ffi bundle, and the gateway's library</description>

  <modules>
    <module>linux-x86_64</module>
    <module>linux-aarch64</module>
    <module>linux-ppc64le</module>
    <module>gateway</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.driver.jnr</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.github.jnr</groupId>
      <artifactId>jffi</artifactId>
      <version>${jffi.version}</version>
      <scope>provided</scope>
      <classifier>native</classifier>
    </dependency>
  </dependencies>
</project>
