<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-bundles</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>org.madrigal.driver.jnr</artifactId>
  <name>Madrigal :: Drivers :: jnr-ffi</name>
  <description>jnr-ffi and jffi as one bundle, with their own ASM, and the system calls that the drivers share</description>

  <dependencies>
    <dependency>
      <groupId>com.github.jnr</groupId>
      <artifactId>jnr-ffi</artifactId>
      <version>${jnr-ffi.version}</version>
    </dependency>
  </dependencies>
</project>
