appId: org.reins.console
directories:
  output: release
# Every package that the app uses is already inside the bundles in dist/.
files:
  - dist/**
  - assets/**
  - "!node_modules/**"
npmRebuild: false
linux:
  category: Science
  executableName: reins
