<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-bundles</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>org.madrigal.deployer</artifactId>
  <name>Madrigal :: Deployer</name>
  <description>Upgrades the jars in deploy/ as transactions, and keeps their last good versions</description>

  <dependencies>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.cm</artifactId>
    </dependency>
  </dependencies>
</project>
