const MIB = 1024 * 1024;

export const LONGEST_LINE_BYTES = 64 * MIB;
export const LARGEST_FRAME_BYTES = 256 * MIB;
export const DEEPEST_NESTING = 500;

export function inMebibytes(bytes: number): string {
  return `${bytes / MIB} MiB`;
}

export function nestsTooDeep(value: unknown, levels: number = DEEPEST_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsTooDeep(child, levels - 1));
}
