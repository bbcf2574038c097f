import cldr from 'cldr-core/supplemental/windowsZones.json' with { type: 'json' };

/** Windows' zone names in lower case, each with the IANA zone that Unicode's CLDR gives for it. */
export const WINDOWS_ZONES: ReadonlyMap<string, string> = new Map(
  cldr.supplemental.windowsZones.mapTimezones
    .filter(({ mapZone }) => mapZone._territory === '001')
    .map(({ mapZone }) => [mapZone._other.toLowerCase(), mapZone._type]),
);
