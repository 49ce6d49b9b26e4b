version: "2"

run:
  build-tags: [interop]

formatters:
  enable: [gofmt, goimports]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - intrange
    - modernize
    - nolintlint
    - revive
    - unconvert
    - usestdlibvars
    - usetesting
  exclusions:
    presets: [std-error-handling]
  settings:
    errcheck:
      exclude-functions: ["(*github.com/golem/golem/internal/host/arena.Arena).Fails"] # which has checked its result
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB" }]
        - name: error-naming
        - name: error-return
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: var-naming
    depguard:
      # A wing imports only the wings before it. Tests may join any, to play a bot against a server.
      rules:
        mc:
          files: ["**/internal/mc/**", "!$test"]
          deny:
            - { pkg: github.com/golem/golem/internal/body, desc: &layers "see the import rules in docs/architecture.md" }
            - { pkg: github.com/golem/golem/internal/server, desc: *layers }
            - { pkg: github.com/golem/golem/internal/mind, desc: *layers }
            - { pkg: github.com/golem/golem/internal/tools, desc: *layers }
            - { pkg: github.com/golem/golem/internal/host, desc: *layers }
            - { pkg: github.com/golem/golem/internal/run/, desc: *layers }
            - { pkg: github.com/golem/golem/internal/front, desc: *layers }
        body:
          files: ["**/internal/body/**", "!$test"]
          deny:
            - { pkg: github.com/golem/golem/internal/server, desc: *layers }
            - { pkg: github.com/golem/golem/internal/mind, desc: *layers }
            - { pkg: github.com/golem/golem/internal/tools, desc: *layers }
            - { pkg: github.com/golem/golem/internal/host, desc: *layers }
            - { pkg: github.com/golem/golem/internal/run/, desc: *layers }
            - { pkg: github.com/golem/golem/internal/front, desc: *layers }
        server:
          files: ["**/internal/server/**", "!$test"]
          deny:
            - { pkg: github.com/golem/golem/internal/body, desc: *layers }
            - { pkg: github.com/golem/golem/internal/mind, desc: *layers }
            - { pkg: github.com/golem/golem/internal/tools, desc: *layers }
            - { pkg: github.com/golem/golem/internal/host, desc: *layers }
            - { pkg: github.com/golem/golem/internal/run/, desc: *layers }
            - { pkg: github.com/golem/golem/internal/front, desc: *layers }
        referee:
          files: ["**/internal/server/practice/**", "!$test"]
          deny:
            - { pkg: github.com/golem/golem/internal/mc/physics, desc: "checks that ran the bot's own physics could not catch its mistakes" }
        mind:
          files: ["**/internal/mind/**", "!$test"]
          deny:
            - { pkg: github.com/golem/golem/internal/mc/, desc: *layers }
            - { pkg: github.com/golem/golem/internal/body, desc: *layers }
            - { pkg: github.com/golem/golem/internal/server, desc: *layers }
            - { pkg: github.com/golem/golem/internal/tools, desc: *layers }
            - { pkg: github.com/golem/golem/internal/host, desc: *layers }
            - { pkg: github.com/golem/golem/internal/run/, desc: *layers }
            - { pkg: github.com/golem/golem/internal/front, desc: *layers }
        tools:
          files: ["**/internal/tools/**", "!$test"]
          deny:
            - { pkg: github.com/golem/golem/internal/host, desc: *layers }
            - { pkg: github.com/golem/golem/internal/run/, desc: *layers }
            - { pkg: github.com/golem/golem/internal/front, desc: *layers }
        host:
          files: ["**/internal/host/**", "!$test"]
          deny:
            - { pkg: github.com/golem/golem/internal/run/, desc: *layers }
            - { pkg: github.com/golem/golem/internal/front, desc: *layers }
        run:
          files: ["**/internal/run/**", "!$test"]
          deny:
            - { pkg: github.com/golem/golem/internal/front, desc: *layers }
        model-sdks:
          files: [$all, "!**/internal/mind/llm/*/**"]
          deny:
            - { pkg: github.com/openai, desc: &leaf "slow to compile, so kept in one leaf package" }
            - { pkg: github.com/anthropics, desc: *leaf }
            - { pkg: google.golang.org/genai, desc: *leaf }
        temporal-sdk:
          files: [$all, "!**/internal/run/eval/temporal/**"]
          deny:
            - { pkg: go.temporal.io, desc: *leaf }
        mcp-sdk:
          files: [$all, "!**/internal/front/mcp/**", "!$test"]
          deny:
            - { pkg: github.com/modelcontextprotocol, desc: "slow to compile, so kept in one leaf package" }
