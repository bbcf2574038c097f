# Built with `npm run dist`. docs/installing.md explains the fuses.
appId: app.dogear.Dogear
productName: Dogear
copyright: Copyright © 2026 The Dogear maintainers
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
publish: null
extraMetadata:
  # Ties windows and notifications to the desktop entry.
  desktopName: app.dogear.Dogear.desktop
  author: The Dogear maintainers
  # A deb must name a home page and a maintainer. Whoever publishes one puts theirs here and under `deb`.
  homepage: https://dogear.invalid
directories:
  output: dist
  buildResources: build

files:
  - out/**
  - bin/{dogear.js,run-here.js,cache-path.js,package.json}
  - "!node_modules/node-addon-api"
  - "!node_modules/better-sqlite3/{deps,src,build}"
extraResources:
  - { from: LICENSE, to: licences/dogear.txt }
  - { from: node_modules/better-sqlite3/LICENSE, to: licences/better-sqlite3.txt }
  - { from: out/main/licences.md, to: licences/bundled-in-core.md }
  - { from: out/renderer/licences.md, to: licences/bundled-in-window.md }
# better-sqlite3 ships Node-API binaries that load in Electron as they are.
npmRebuild: false
asar:
  smartUnpack: false
asarUnpack:
  - node_modules/better-sqlite3/prebuilds/*
  # The notification server opens the icon itself.
  - out/main/chunks/*.png
afterExtract: scripts/packaging/after-extract.js

electronFuses:
  # The `dogear` command of the desktop app runs on this.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false
  # Dogear keeps no cookies, and this would open the keyring at every start.
  enableCookieEncryption: false
  resetAdHocDarwinSignature: true

toolsets:
  # This runtime needs no libfuse2, and its desktop entry does not turn the sandbox off.
  appimage: 1.0.3

# Each system's `files` names package.json, since a list of exclusions alone would bring in the whole checkout.
linux:
  target: [AppImage, deb, tar.gz]
  files: [package.json, "!node_modules/better-sqlite3/prebuilds/!(linux-${arch}).node"]
  # The deb links this name into /usr/bin, where `dogear` would hide the command.
  executableName: dogear-desktop
  icon: build/icons
  category: Office
  synopsis: Conversations with durable reminders
  syncDesktopName: true
  desktop:
    entry:
      GenericName: Reminders
      GenericName[zh_CN]: 提醒
      Keywords: reminder;session;notes;agenda;
      X-GNOME-UsesNotifications: "true"
deb:
  maintainer: The Dogear maintainers <maintainer@dogear.invalid>
  packageCategory: utils
  # Added to electron-builder's own list, which lacks them.
  fpm: [--depends, libgbm1, --depends, "libasound2t64 | libasound2"]

mac:
  target:
    - { target: dmg, arch: [arm64, x64] }
    - { target: zip, arch: [arm64, x64] }
  files: [package.json, "!node_modules/better-sqlite3/prebuilds/!(darwin-${arch}).node"]
  icon: build/icon.png
  category: public.app-category.productivity
  extendInfo:
    # A reminder stays on screen, with its buttons.
    NSUserNotificationAlertStyle: alert

win:
  target: [nsis, zip]
  files: [package.json, "!node_modules/better-sqlite3/prebuilds/!(win32-${arch}).node"]
  icon: build/icon.png
nsis:
  # Its Start menu shortcut carries the app id, without which Windows shows no notifications.
  createStartMenuShortcut: true
  perMachine: false
