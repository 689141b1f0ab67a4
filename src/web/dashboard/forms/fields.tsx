import { type ReactNode, useId, useState } from 'react';
import { OptionElements, optionList, type Options } from '../parts/Picker.js';
import type { Optional } from './Binding.js';

interface Props<Value> {
  label: string;
  hint?: ReactNode;
  bind: Optional<Value>;
  required?: boolean;
}

interface Naming {
  id: string;
  required?: boolean;
  'aria-describedby'?: string;
}

function Field(
  props: Omit<Props<never>, 'bind'> & { wide?: boolean; children: (naming: Naming) => ReactNode },
): ReactNode {
  const { label, hint, required, wide, children } = props;
  const id = useId();
  return (
    <div className={wide ? 'field wide' : 'field'}>
      <label htmlFor={id}>{label}</label>
      {children({ id, required, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function TextField({
  bind,
  type,
  lines,
  ...field
}: Props<string> & { type?: 'password'; lines?: number }): ReactNode {
  const Control = lines ? 'textarea' : 'input';
  return (
    <Field {...field}>
      {(naming) => (
        <Control
          {...naming}
          type={type}
          rows={lines}
          value={bind.value ?? ''}
          placeholder={bind.usual ?? ''}
          onChange={({ target }) => bind.set(target.value || undefined)}
        />
      )}
    </Field>
  );
}

export function FileField({ bind, ...field }: Props<File>): ReactNode {
  return (
    <Field {...field}>
      {(naming) => <input {...naming} type="file" onChange={({ target }) => bind.set(target.files?.[0])} />}
    </Field>
  );
}

/** A whole number unless it is a `share`, which runs from 0 to 1. `none` says what an empty field means if there is no default. */
export function NumberField({ bind, none, ...field }: Props<number> & { none?: string }): ReactNode {
  const { min = 0, max, isWhole = true } = bind.range ?? {};
  return (
    <Field {...field}>
      {(naming) => (
        <input
          {...naming}
          type="number"
          min={min}
          max={max}
          step={isWhole ? 1 : 'any'}
          value={bind.value ?? ''}
          placeholder={String(bind.usual ?? none ?? '')}
          onChange={({ target }) => bind.set(target.value === '' ? undefined : target.valueAsNumber)}
        />
      )}
    </Field>
  );
}

/** `none` names the choice of no value. */
export function SelectField<Value extends string>({
  bind,
  options,
  none,
  ...field
}: Props<Value> & { options: Options<NoInfer<Value>>; none?: string }): ReactNode {
  return (
    <Field {...field}>
      {(naming) => (
        <select
          {...naming}
          value={bind.value ?? bind.usual ?? ''}
          onChange={({ target }) => bind.set((target.value as Value) || undefined)}
        >
          {none && <option value="">{none}</option>}
          <OptionElements options={options} />
        </select>
      )}
    </Field>
  );
}

export function CheckField({ label, hint, bind }: Props<boolean>): ReactNode {
  return (
    <div className="field">
      <label>
        <input
          type="checkbox"
          checked={bind.value ?? bind.usual ?? false}
          onChange={({ target }) => bind.set(target.checked)}
        />
        {label}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

const FEW_CHIPS = 5;

/** Any number of the options, kept in the options' order. */
export function ChipsField({ label, hint, bind, options }: Props<string[]> & { options: Options<string> }): ReactNode {
  const chosen = bind.value ?? bind.usual ?? [];
  const all = optionList(options);
  const toggle = (option: string): void =>
    bind.set(all.map(([value]) => value).filter((value) => chosen.includes(value) !== (value === option)));
  return (
    <fieldset className="field wide">
      <legend>{label}</legend>
      <div className="chips">
        {all.length > FEW_CHIPS && (
          <button
            type="button"
            className="quiet"
            onClick={() => bind.set(chosen.length > 0 ? [] : all.map(([value]) => value))}
          >
            {chosen.length > 0 ? 'Clear' : 'Choose all'}
          </button>
        )}
        {all.map(([value, text]) => (
          <label key={value}>
            <input type="checkbox" checked={chosen.includes(value)} onChange={() => toggle(value)} />
            {text}
          </label>
        ))}
      </div>
      {hint && <small>{hint}</small>}
    </fieldset>
  );
}

/** Text that stands for a value. It stays as typed, unless the value is changed from elsewhere. */
function ParsedField<Value>(
  props: Props<Value> & { parse: (text: string) => Value | undefined; print: (value: Value) => string },
): ReactNode {
  const { bind, parse, print, ...field } = props;
  const [typed, setTyped] = useState<{ text: string; value: Value | undefined } | null>(null);
  function change(text: string): void {
    const value = parse(text);
    setTyped({ text, value });
    bind.set(value);
  }
  const text =
    typed && typed.value === (bind.value ?? undefined) ? typed.text : bind.value == null ? '' : print(bind.value);
  return (
    <Field {...field} wide>
      {(naming) => (
        <textarea
          {...naming}
          rows={field.required ? 7 : 3}
          spellCheck={false}
          value={text}
          onChange={({ target }) => change(target.value)}
        />
      )}
    </Field>
  );
}

/** Names as they are pasted, by default with any white space, commas or semicolons between them, and perhaps in quotes. */
export function ListField({ separator, ...field }: Props<string[]> & { separator?: RegExp }): ReactNode {
  function parse(text: string): string[] | undefined {
    const names = text
      .split(separator ?? /[\s,;"“”]+/)
      .map((name) => (separator ? name.trim() : name.replace(/^['‘](.*)['’]$/, '$1')))
      .filter(Boolean);
    return names.length > 0 ? names : undefined;
  }
  return <ParsedField {...field} parse={parse} print={(names) => names.join('\n')} />;
}

export function Advanced({ children }: { children: ReactNode }): ReactNode {
  return (
    <details className="card">
      <summary>Advanced settings</summary>
      <div className="fields">{children}</div>
    </details>
  );
}
