export const shrinkPictureTask = {
  name: 'shrinkPicture',
  churns: true as const,
  load: async () => (await import('./shrink-picture.ts')).shrinkPicture,
};
