/// <reference types="electron-vite/node" />
import path from './assets/icon.png?asset';

export const ICON_PATH: string = path;
