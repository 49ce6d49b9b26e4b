<?xml version="1.0" encoding="UTF-8"?>
<!-- Only resolves Minestom's class path. The tests name the release with -Dartifact and -Dminestom. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>golem</groupId>
  <artifactId>minestom-witness</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>net.minestom</groupId>
      <artifactId>${artifact}</artifactId>
      <version>${minestom}</version>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>2.8</version>
      </plugin>
    </plugins>
  </build>
</project>
