<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>oni.ripper</groupId>
    <artifactId>oni-ripper</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>oni.launcher</artifactId>
  <description>The bundle that runs the daemon: Gogo commands, admin socket, drop-in folder and HTTP endpoints</description>

  <dependencies>
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.api</artifactId>
    </dependency>
    <!-- For oni.engine.daemon, the one package that it exports. -->
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.engine</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>oni.ripper</groupId>
      <artifactId>oni.link</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.gogo.runtime</artifactId>
      <version>1.1.6</version>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exposition-textformats</artifactId>
      <version>1.10.0</version>
    </dependency>
    <!-- The Prometheus bundles import it. -->
    <dependency>
      <groupId>com.google.code.findbugs</groupId>
      <artifactId>jsr305</artifactId>
      <version>3.0.2</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component</artifactId>
      <version>1.5.1</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
    </dependency>
  </dependencies>
</project>
