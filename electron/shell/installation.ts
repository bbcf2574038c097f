import { app } from 'electron';
import { appImageOf, type Installation } from './platform/installation.ts';

export function thisInstallation(): Installation {
  return {
    platform: process.platform,
    executable: process.execPath,
    appPath: app.getAppPath(),
    packaged: app.isPackaged,
    appImage: appImageOf(process.env, process.execPath),
  };
}
