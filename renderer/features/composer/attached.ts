// The files that wait in each session's message box. Unlike its text, they are not kept past a restart.

import { create } from 'zustand';
import type { Withdrawn } from '../../../shared/agent/work.ts';
import type { Attached } from '../../../shared/api/arguments.ts';
import { DogearError } from '../../../shared/errors.ts';
import {
  LARGEST_IMAGE_BYTES,
  LARGEST_SENT_IMAGE_BYTES,
  LARGEST_TEXT_FILE_BYTES,
  LONGEST_SENT_SIDE,
  MOST_ATTACHMENTS,
} from '../../../shared/limits.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { readAttachment, tooLarge } from '../../../shared/session/attachments.ts';
import { returnToDraft } from '../../stores/drafts.ts';
import { orReport } from '../../stores/toasts.ts';

const THUMBNAIL_SIDE = 96;

export interface WaitingFile {
  id: string;
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** For a picture: a `data:` address. */
  thumbnail?: string;
}

const NONE: WaitingFile[] = [];
const useAttached = create<Record<string, WaitingFile[]>>(() => ({}));

export function useWaitingFiles(sessionId: string): WaitingFile[] {
  return useAttached((all) => all[`of ${sessionId}`] ?? NONE);
}

export function changeWaitingFiles(sessionId: string, change: (files: WaitingFile[]) => WaitingFile[]): void {
  useAttached.setState((all) => ({ [`of ${sessionId}`]: change(all[`of ${sessionId}`] ?? NONE) }));
}

async function asJpeg(picture: ImageBitmap, longestSide: number): Promise<Uint8Array> {
  const scale = Math.min(1, longestSide / Math.max(picture.width, picture.height));
  const canvas = new OffscreenCanvas(Math.ceil(picture.width * scale), Math.ceil(picture.height * scale));
  const context = Object.assign(canvas.getContext('2d') as OffscreenCanvasRenderingContext2D, {
    fillStyle: 'white',
    imageSmoothingQuality: 'high',
  });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const bytes = await (await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 })).bytes();
  return bytes.length > LARGEST_SENT_IMAGE_BYTES ? asJpeg(picture, longestSide * 0.7) : bytes;
}

async function read(file: File): Promise<WaitingFile> {
  const { name, size, type } = file;
  if (size > LARGEST_IMAGE_BYTES)
    throw tooLarge(name, type.startsWith('image/') ? LARGEST_IMAGE_BYTES : LARGEST_TEXT_FILE_BYTES);
  const unreadable = (): never => {
    throw new Error(t('composer.unreadable', { name }));
  };
  const waiting = { id: crypto.randomUUID(), name, bytes: await file.bytes().catch(unreadable) };
  if ('text' in readAttachment(name, waiting.bytes)) return waiting;
  const picture = await createImageBitmap(new Blob([waiting.bytes])).catch(unreadable);
  return { ...waiting, thumbnail: `data:image/jpeg;base64,${(await asJpeg(picture, THUMBNAIL_SIDE)).toBase64()}` };
}

/** A file that cannot be taken is named, and costs no other. */
export async function attach(sessionId: string, files: File[]): Promise<void> {
  for (const file of files) {
    if ((useAttached.getState()[`of ${sessionId}`] ?? NONE).length >= MOST_ATTACHMENTS)
      throw new DogearError('api/invalid-arguments', worded('sessions.tooManyAttachments', { n: MOST_ATTACHMENTS }));
    const adding = read(file).then((waiting) => changeWaitingFiles(sessionId, (others) => [...others, waiting]));
    orReport(adding);
    await adding.catch(() => {});
  }
}

/** Puts messages that were not sent back into the message box, as they were before. There may be more files than one can take. */
export async function returnToMessageBox(sessionId: string, withdrawn: Withdrawn[]): Promise<void> {
  returnToDraft(
    sessionId,
    withdrawn.map(({ typed }) => typed),
  );
  const files = withdrawn.flatMap(({ attachments }) =>
    attachments.map(({ name, base64 }) => new File([Uint8Array.fromBase64(base64)], name)),
  );
  const waiting = await Promise.all(files.map(read));
  changeWaitingFiles(sessionId, (since) => [...waiting, ...since]);
}

async function withinModelsLimits({ bytes, thumbnail }: WaitingFile): Promise<Uint8Array> {
  if (!thumbnail) return bytes;
  const picture = await createImageBitmap(new Blob([bytes]));
  const fits =
    bytes.length <= LARGEST_SENT_IMAGE_BYTES && Math.max(picture.width, picture.height) <= 2 * LONGEST_SENT_SIDE;
  return fits ? bytes : asJpeg(picture, LONGEST_SENT_SIDE);
}

/** A note keeps its pictures as they are. */
export function asAttachments(files: WaitingFile[], isForModel: boolean): Promise<Attached> {
  return Promise.all(
    files.map(async (file) => ({
      name: file.name,
      base64: (isForModel ? await withinModelsLimits(file) : file.bytes).toBase64(),
    })),
  );
}
