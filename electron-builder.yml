appId: app.dogear.Dogear
productName: Dogear
directories:
  output: dist
files:
  - out/**
# better-sqlite3 ships Node-API binaries that load in Electron as they are.
npmRebuild: false
asarUnpack:
  - node_modules/better-sqlite3/prebuilds/*
linux:
  target: dir
  category: Office
