appId: org.reins.console
directories:
  output: release
# Every package that the app uses is already inside the bundles in dist/.
files:
  - dist/**
  - assets/**
  - "!node_modules/**"
npmRebuild: false
# MuJoCo reads its WebAssembly and the robots' files as plain files.
asar: false
linux:
  category: Science
  executableName: reins
