import type { ReactNode } from 'react';
import { type Binding, fieldsOf } from '../forms/Binding.js';
import { SelectField } from '../forms/fields.js';
import type { DatasetImportInput } from '../generated/operations.js';

export type Encoding = Pick<DatasetImportInput, 'encoding' | 'encodedFiles'>;

const ENCODINGS = {
  'windows-1252': 'Western European (Windows-1252)',
  'utf-16': 'UTF-16 (Excel’s “Unicode Text”)',
  'utf-16be': 'UTF-16, big-endian',
  macintosh: 'Mac Roman',
  'windows-1250': 'Central European (Windows-1250)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  gbk: 'Chinese (GBK)',
  big5: 'Chinese (Big5)',
  shift_jis: 'Japanese (Shift JIS)',
  'euc-kr': 'Korean (EUC-KR)',
};

export function EncodingFields({ bind, fileNames }: { bind: Binding<Encoding>; fileNames: string[] }): ReactNode {
  const { encoding, encodedFiles } = bind.value;
  return (
    <>
      <SelectField<string> label="Text encoding" options={ENCODINGS} none="UTF-8" bind={fieldsOf(bind)('encoding')} />
      {(encodedFiles || (encoding && fileNames.length > 1)) && (
        <SelectField<string>
          label="Files in that encoding"
          options={fileNames}
          none="All"
          bind={{
            value: encodedFiles?.[0],
            set: (name) => bind.set({ encoding, encodedFiles: name ? [name] : undefined }),
          }}
        />
      )}
    </>
  );
}
