<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.madrigal</groupId>
    <artifactId>madrigal-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>madrigal-itests</artifactId>
  <name>Madrigal :: Integration tests</name>
  <description>Tests of the real distribution, and against ibsim, OpenSM and the stock tools</description>

  <properties>
    <excluded.tags>slow</excluded.tags>
  </properties>

  <dependencies>
    <!-- Builds the distribution first, and puts every bundle in it on the class path for tests in a plain JVM. -->
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>madrigal</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>org.apache.karaf.features</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Builds the Debian package first. -->
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>madrigal-debian</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.embedded</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
      <scope>test</scope>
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
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <version>4.3.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-remote-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
      <exclusions>
        <!-- It would download a browser. -->
        <exclusion>
          <groupId>org.seleniumhq.selenium</groupId>
          <artifactId>selenium-manager</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>org.madrigal.testkit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>madrigal-agent-archetype</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- The stock Karaf that the KAR is installed into. -->
    <dependency>
      <groupId>org.apache.karaf</groupId>
      <artifactId>apache-karaf</artifactId>
      <version>${karaf.version}</version>
      <type>tar.gz</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.madrigal</groupId>
      <artifactId>madrigal-test-support</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <!-- Every test here is an integration test, so -Dtest= picks them as it does in any other module. -->
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <includes>
            <include>**/*IT.java</include>
            <include>**/*Test.java</include>
          </includes>
          <excludedGroups>${excluded.tags}</excludedGroups>
          <systemPropertyVariables>
            <madrigal.root>${madrigal.root}</madrigal.root>
            <madrigal.version>${project.version}</madrigal.version>
            <madrigal.target>${project.build.directory}</madrigal.target>
            <karaf.version>${karaf.version}</karaf.version>
            <!-- For tests that run this Maven again, with the same settings. -->
            <build.maven>${maven.home}</build.maven>
            <build.repository>${settings.localRepository}</build.repository>
            <build.settings>${session.request.userSettingsFile.path}</build.settings>
            <build.globalSettings>${session.request.globalSettingsFile.path}</build.globalSettings>
            <!-- Within text, since Surefire takes no Boolean. -->
            <build.mode>offline=${session.offline}</build.mode>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds the tests that take many minutes. Without it they are left out, which is not a skip. -->
    <profile>
      <id>slow</id>
      <activation>
        <property>
          <name>madrigal.slow</name>
        </property>
      </activation>
      <properties>
        <excluded.tags/>
      </properties>
    </profile>
  </profiles>
</project>
