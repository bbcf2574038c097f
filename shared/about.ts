/** `zones` is the release of the time zone data. The command on plain Node has no Electron or Chromium. */
export type Versions = Record<'dogear' | 'node' | 'system', string> &
  Partial<Record<'electron' | 'chromium' | 'zones', string>>;

export const PLACES = ['dataFolder', 'log', 'licences'] as const;
export type Place = (typeof PLACES)[number];

export interface About {
  versions: Versions;
  /** Only a packaged app has a folder of licences. */
  places: Partial<Record<Place, string>>;
}

/** What became of the request to install the `dogear` command. */
export interface InstalledCommand {
  path: string;
  /** `taken`: something else has that name, and was left alone. */
  outcome: 'installed' | 'taken';
  /** Null when the folder is on the PATH. Otherwise what to add, as a line for a shell's profile or a folder on Windows. */
  addToPath: string | null;
}
