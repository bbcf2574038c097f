import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { announce } from '../../stores/undo.ts';

export async function removeWithUndo(kind: 'models' | 'tools', id: string, name: string): Promise<void> {
  const remove = (): Promise<null> => call(`${kind}.remove`, { id });
  await remove();
  announce({ text: t('common.removed', { name }), undo: () => call(`${kind}.undoRemove`, { id }), redo: remove }, id);
}
