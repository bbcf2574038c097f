import { createJimp } from '@jimp/core';
import jpeg from '@jimp/js-jpeg';
import png from '@jimp/js-png';
import { methods as resizing } from '@jimp/plugin-resize';
import { LARGEST_SENT_IMAGE_BYTES, LONGEST_SENT_SIDE } from '../../../../../shared/limits.ts';

const Jimp = createJimp({ formats: [jpeg, png], plugins: [resizing] });

/** Gives a JPEG that a model takes, in base64. It throws for a picture that is neither a PNG nor a JPEG. */
export async function* shrinkPicture({ base64 }: { base64: string }): AsyncGenerator<string> {
  const picture = await Jimp.fromBuffer(Buffer.from(base64, 'base64'));
  picture.background = 0xffffffff;
  for (
    let side = Math.min(LONGEST_SENT_SIDE, Math.max(picture.width, picture.height));
    ;
    side = Math.round(side * 0.7)
  ) {
    const bytes = await picture.scaleToFit({ w: side, h: side }).getBuffer('image/jpeg', { quality: 85 });
    if (bytes.length <= LARGEST_SENT_IMAGE_BYTES) return yield bytes.toString('base64');
  }
}
