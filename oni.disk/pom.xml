<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>oni.ripper</groupId>
    <artifactId>oni-ripper</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>oni.disk</artifactId>
  <description>Fast and durable writing, for the journal and the file sinks</description>

  <dependencies>
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.test.disk</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
