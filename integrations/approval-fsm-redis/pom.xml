<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.github.approvalfsm</groupId>
    <artifactId>approval-fsm-integrations</artifactId>
    <version>0.4.0</version>
  </parent>

  <artifactId>approval-fsm-redis</artifactId>
  <name>approval-fsm-redis</name>
  <description>Forwards clicks and typed decisions over Redis to the replica that owns their run.</description>

  <properties>
    <lettuce.version>7.9.0.RELEASE</lettuce.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.approvalfsm</groupId>
      <artifactId>approval-fsm-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>io.lettuce</groupId>
      <artifactId>lettuce-core</artifactId>
      <version>${lettuce.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.github.approvalfsm</groupId>
      <artifactId>approval-fsm-feishu</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.approvalfsm</groupId>
      <artifactId>approval-fsm-slack</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.approvalfsm</groupId>
      <artifactId>approval-fsm-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- Adds the tests that start redis-server, which must be on the path. -->
    <profile>
      <id>redis</id>
      <properties>
        <excludedGroups>lincheck</excludedGroups>
      </properties>
    </profile>
  </profiles>
</project>
