// Parameters as the words of a command: NAME=TEXT where that reads back as the same value, and else NAME:=JSON.
import { settingText } from '../../sim/core/parameters/text.ts';
import { visibleText } from '../render/visible-text.ts';

/** What a list would take for its own syntax, or trim away. */
const LIST_SYNTAX = /[[\]{}"']|\.\.|^\s|\s$|(^|,)\s*,|,\s*$/;

export function setWords(name: string, value: unknown, ambiguous: boolean): string[] {
  const isBare = (item: unknown) => fitsList(item) && !needsBrackets(item);
  const plain = !ambiguous && (Array.isArray(value) ? value.every(isBare) : isTypable(value));
  return ['--set', plain ? `${name}=${settingText(value)}` : asJson(name, value)];
}

export function sweepWords(name: string, values: unknown[], ambiguous: boolean): string[] {
  if (ambiguous || !values.every(fitsList)) return ['--sweep', asJson(name, values)];
  const items = values.map((value) => (needsBrackets(value) ? `[${value}]` : settingText(value)));
  return ['--sweep', `${name}=${items.join(',')}`];
}

function isTypable(value: unknown): boolean {
  // Half a surrogate pair would reach the shell as another character.
  if (typeof value === 'string') return visibleText(value) === value && !/\p{Surrogate}/u.test(value);
  return value === null || typeof value !== 'object';
}

const fitsList = (value: unknown): boolean => isTypable(value) && !LIST_SYNTAX.test(String(value));
const needsBrackets = (value: unknown): boolean => value === '' || String(value).includes(',');
const asJson = (name: string, value: unknown): string => `${name}:=${visibleText(JSON.stringify(value ?? null))}`;
