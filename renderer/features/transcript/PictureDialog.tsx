import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { closeDialog, type ShownPicture } from '../../stores/dialogs.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import type { MenuAction } from '../../ui/ActionMenu.tsx';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';

type Point = { x: number; y: number };

/** A point of the dialog's picture that is in view, however that is scrolled. */
function pointOnLargePicture(): Point {
  const [picture, view] = ['.large-picture img', '.modal-body'].map((selector) =>
    document.querySelector(selector)?.getBoundingClientRect(),
  ) as [DOMRect, DOMRect];
  return {
    x: (Math.max(picture.left, view.left) + Math.min(picture.right, view.right)) / 2,
    y: (Math.max(picture.top, view.top) + Math.min(picture.bottom, view.bottom)) / 2,
  };
}

async function copy(point: Point): Promise<void> {
  await call('shell.copyPictureAt', point);
  showToast({ topic: 'copied', text: t('transcript.copied') });
}

async function save({ sessionId, id, name }: ShownPicture): Promise<void> {
  const written = await call('shell.savePicture', { sessionId, id, name });
  if (written) showToast({ text: t('data.written', written) });
}

/** `pointOnIt` says where the picture is on the page. */
export function pictureActions(picture: ShownPicture, pointOnIt: () => Point): MenuAction[] {
  const remove = (): void => {
    closeDialog();
    picture.remove?.();
  };
  return [
    { label: t('picture.copy'), run: () => orReport(copy(pointOnIt())) },
    { label: t('picture.save'), run: () => orReport(save(picture)) },
    ...(picture.remove ? [{ label: t('picture.remove'), run: remove }] : []),
  ];
}

/** As large as the window allows, and at a click, at its own size. */
export function PictureDialog({ picture }: { picture: ShownPicture }): ReactNode {
  const [isFullSize, setFullSize] = useState(false);
  const buttons = (
    <>
      {pictureActions(picture, pointOnLargePicture).map(({ label, run }) => (
        <Button key={label} onPress={run}>
          {label}
        </Button>
      ))}
      <Button autoFocus onPress={closeDialog}>
        {t('common.close')}
      </Button>
    </>
  );
  return (
    <Modal title={picture.name} buttons={buttons}>
      <button
        type="button"
        className="large-picture"
        aria-label={t('picture.fullSize')}
        aria-pressed={isFullSize}
        onClick={() => setFullSize(!isFullSize)}
      >
        <img src={picture.source} alt="" />
      </button>
    </Modal>
  );
}
