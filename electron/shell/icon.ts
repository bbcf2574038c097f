/// <reference types="electron-vite/node" />
import path from './assets/icon.png?asset';
import { outsideArchive } from './platform/installation.ts';

export const ICON_PATH: string = outsideArchive(path);
