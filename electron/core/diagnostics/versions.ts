import { release } from 'node:os';
import { version } from '../../../package.json' with { type: 'json' };
import type { Versions } from '../../../shared/about.ts';

export function versions(): Versions {
  const { electron, chrome, node, tz } = process.versions;
  return {
    dogear: version,
    ...(electron && { electron }),
    ...(chrome && { chromium: chrome }),
    node,
    ...(tz && { zones: tz }),
    system: `${process.platform} ${release()} ${process.arch}`,
  };
}
