import { useChoice } from '../addresses.js';
import { optionList, type Options, type PickerProps } from './Picker.js';

/** A `Picker` whose value is part of the address. Without one there, it is `usual`, or else the first. */
export function usePicker<Value extends string>(
  name: string,
  options: Options<Value>,
  usual?: NoInfer<Value> | null,
): PickerProps<Value> {
  const [chosen, onChange] = useChoice(name);
  const values = optionList(options).map(([value]) => value);
  const value = values.find((value) => value === chosen) ?? values.find((value) => value === usual) ?? values[0];
  return { options, value, onChange };
}
