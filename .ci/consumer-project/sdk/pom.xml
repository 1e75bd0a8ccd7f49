<?xml version="1.0" encoding="UTF-8"?>
<!-- A user's project that follows the long-connection recipe. Maven only finds its jars; the script compiles it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>consumer</groupId>
  <artifactId>sdk</artifactId>
  <version>1</version>

  <dependencies>
    <!-- The script puts the manual's recipe here. It comes first, where the SDK's slf4j-api would win. -->
    <dependency>
      <groupId>io.github.approvalfsm</groupId>
      <artifactId>approval-fsm-feishu</artifactId>
      <version>${library.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>2.0.20</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
