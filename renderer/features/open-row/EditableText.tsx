import { t } from '../../../shared/locales/window/index.ts';
import { focusSoon } from '../../ui/focus.ts';
import { FieldError } from './FieldError.tsx';
import './editable-text.css';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useId, useState } from 'react';
import { toggleBox } from '../../../shared/markdown.ts';
import { isForInputMethod } from '../../ui/keys.ts';
import { LateMarkdown } from '../transcript/LateMarkdown.tsx';
import { useSavedField } from './use-saved-field.ts';

interface Props {
  /** Names the text among all others, so that what could not be saved is found again. */
  name: string;
  text: string;
  label: string;
  placeholder: string;
  /** Without it, the text can only be read. It resolves once `text` is the saved one. */
  onSave: ((text: string, before: string) => Promise<unknown>) | undefined;
}

/** Markdown with links that open and boxes that can be ticked. A click turns it into a field, and leaving that saves it. */
export function EditableText({ name, text: stored, label, placeholder, onSave }: Props): ReactNode {
  const field = useSavedField(name, stored, async (typed, before) => onSave?.(typed, before));
  const { text, error, type, save } = field;
  const [isEditing, setIsEditing] = useState(false);
  const id = useId();
  // By its label, since a list's first note is drawn anew once it is stored.
  const keepFocus = (): void => {
    const own = `.editable-text[data-label="${CSS.escape(label)}"] > :is(textarea, .edit-text)`;
    focusSoon([`#${CSS.escape(id)}`, own], () => document.activeElement === document.body);
  };
  if (!onSave) return text && <LateMarkdown text={text} isNote />;

  if (isEditing || text === '' || error) {
    const onKeyDown = (event: KeyboardEvent): void => {
      const isDone = event.key === 'Escape' || (event.key === 'Enter' && (event.ctrlKey || event.metaKey));
      if (!isDone || isForInputMethod(event) || text === '') return;
      event.preventDefault();
      setIsEditing(false);
      void save().then(keepFocus);
      keepFocus();
    };
    return (
      <div className="editable-text" data-label={label}>
        <textarea
          id={id}
          // biome-ignore lint/a11y/noAutofocus: the user has just asked to edit it
          autoFocus={isEditing}
          dir="auto"
          aria-label={label}
          placeholder={placeholder}
          value={text}
          onChange={({ target }) => type(target.value)}
          onKeyDown={onKeyDown}
          onFocus={({ target }) => {
            setIsEditing(true);
            if (!target.dataset.entered) target.setSelectionRange(text.length, text.length);
            target.dataset.entered = 'true';
          }}
          onBlur={() => {
            // Another window coming to the front is no reason to close the field.
            if (document.hasFocus()) setIsEditing(false);
            void save();
          }}
        />
        <FieldError field={field} onChosen={keepFocus} />
      </div>
    );
  }
  const tick = (offset: number): void => {
    type(toggleBox(text, offset).text);
    void save();
  };
  const onClick = ({ target }: MouseEvent): void => {
    if (!(target as Element).closest('a, input, .code-block button') && getSelection()?.isCollapsed) setIsEditing(true);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the button in it does the same by keyboard
    <div className="editable-text" data-label={label} onClick={onClick}>
      <button
        id={id}
        type="button"
        className="edit-text"
        aria-label={t('common.editNamed', { name: label })}
        onClick={() => setIsEditing(true)}
      />
      <LateMarkdown text={text} isNote onTick={tick} />
    </div>
  );
}
