export interface TrayLook {
  /** In pixels. */
  width: number;
  scaleFactor: number;
  /** The system colours the shape to suit the menu bar. */
  template: boolean;
}

export function trayLook(platform: NodeJS.Platform): TrayLook {
  return platform === 'darwin'
    ? { width: 36, scaleFactor: 2, template: true }
    : { width: 32, scaleFactor: 1, template: false };
}
