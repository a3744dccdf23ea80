<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>madrigal-bundles</artifactId>
  <packaging>pom</packaging>
  <name>Madrigal :: Bundles</name>
  <description>The parent of every bundle</description>

  <modules>
    <module>wire</module>
    <module>api</module>
    <module>runtime</module>
    <module>settings</module>
    <module>core</module>
    <module>deployer</module>
    <module>protocols/smi</module>
    <module>launcher</module>
    <module>protocols/rmpp</module>
    <module>protocols/redirect</module>
    <module>operations/capture</module>
    <module>operations/gateway</module>
    <module>operations/http</module>
    <module>operations/web</module>
    <module>drivers/jnr</module>
    <module>topology</module>
    <module>drivers/sim</module>
    <module>agents/sma</module>
    <module>agents/pma</module>
    <module>embedded/registry</module>
    <module>sdk/testkit</module>
    <module>sdk/archetype</module>
    <module>drivers/ibsim</module>
    <module>drivers/verbs</module>
    <module>agents/ping</module>
    <module>clients/pm</module>
    <module>agents/sa</module>
    <module>clients/sa</module>
    <module>sdk/examples/pma-redirect</module>
    <module>clients/routes</module>
    <module>console/base</module>
    <module>console/mad</module>
    <module>console/capture</module>
    <module>console/sim</module>
    <module>console/fabric</module>
    <module>console/ib</module>
    <module>clients/discovery</module>
    <module>embedded/madrigal</module>
    <module>operations/monitor</module>
    <module>operations/prometheus</module>
    <module>sdk/examples/greeter</module>
  </modules>

  <properties>
    <!-- Unit tests fill each limit of docs/limits.md. An event loop would survive running out of heap, so the JVM must not. -->
    <argLine>-XX:+UseSerialGC -Xmx512m -XX:+ExitOnOutOfMemoryError</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.annotation</artifactId>
      <version>8.1.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.metatype.annotations</artifactId>
      <version>1.4.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- An older JDK cannot load bnd, and Maven would fail on that before it could say which JDKs will do. -->
    <profile>
      <id>bnd</id>
      <activation>
        <jdk>[17,)</jdk>
      </activation>
      <build>
        <plugins>
          <!-- A bundle adds its own instructions in a bnd.bnd beside its pom. The API is exported by @Export. -->
          <plugin>
            <groupId>biz.aQute.bnd</groupId>
            <artifactId>bnd-maven-plugin</artifactId>
            <version>7.4.0</version>
            <extensions>true</extensions>
            <executions>
              <execution>
                <id>jar</id>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
