version: 2
project_name: golem

builds:
  - main: ./cmd/golem
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    # The version is the one that Go takes from the tag.
    ldflags: [-s]
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*.md, LICENSE, THIRD_PARTY_NOTICES.md, docs, packaging/golem.service]

snapshot:
  version_template: "0.0.0-{{ .ShortCommit }}"
