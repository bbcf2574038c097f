import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { Button } from '../../ui/Button.tsx';
import type { SavedField } from './use-saved-field.ts';

interface Props {
  field: SavedField;
  /** Called after a choice, since its buttons go away with the focus. */
  onChosen(): void;
  /** Another way out, offered unless the cause is a change made elsewhere. */
  children?: ReactNode;
}

/** Why a field's text was not saved. */
export function FieldError({ field: { error, choose }, onChosen, children }: Props): ReactNode {
  if (!error) return null;
  const choices = (['mine', 'theirs'] as const).map((whose) => (
    <Button
      key={whose}
      look="chip"
      onPress={() => {
        choose?.(whose);
        onChosen();
      }}
    >
      {t(`form.keep.${whose}`)}
    </Button>
  ));
  return (
    <div className="row small" role="alert">
      <span className="grow">{error}</span>
      {choose ? choices : children}
    </div>
  );
}
