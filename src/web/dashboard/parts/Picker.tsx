import { type ReactNode, useId } from 'react';

/** Names, or values with the labels to show for them. Users' own names go in a Map, which keeps any key in order. */
export type Options<Value extends string> = readonly Value[] | Map<Value, string> | Partial<Record<Value, string>>;

export function optionList<Value extends string>(options: Options<Value>): [Value, string][] {
  if (options instanceof Map) return [...options];
  return Array.isArray(options)
    ? options.map((value: Value) => [value, value])
    : (Object.entries(options) as [Value, string][]);
}

export function OptionElements<Value extends string>({ options }: { options: Options<Value> }): ReactNode {
  return optionList(options).map(([option, text]) => (
    <option key={option} value={option}>
      {text}
    </option>
  ));
}

export interface PickerProps<Value extends string> {
  options: Options<Value>;
  value: Value;
  onChange: (value: Value) => void;
}

/** A choice of what a view shows. */
export function Picker<Value extends string>({
  label,
  options,
  value,
  onChange,
}: PickerProps<Value> & { label: string }): ReactNode {
  const id = useId();
  return (
    <div className="picker">
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={({ target }) => onChange(target.value as Value)}>
        <OptionElements options={options} />
      </select>
    </div>
  );
}
