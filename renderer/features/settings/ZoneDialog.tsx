import { type ReactNode, useState } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { useZone } from '../../stores/settings.ts';
import { SelectField, zoneOptions } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';

export function ZoneDialog(): ReactNode {
  const [zone, setZone] = useState(useZone());
  return (
    <FormModal
      title={t('settings.zoneQuestion')}
      action={t('common.save')}
      onSubmit={() => call('settings.set', { zoneIfUnknown: zone })}
    >
      <p>{t('settings.zoneUnknown')}</p>
      <SelectField label={t('settings.zone')} value={zone} options={zoneOptions(zone)} onChange={setZone} />
    </FormModal>
  );
}
