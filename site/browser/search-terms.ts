/** One thing that a page must hold, in any of these spellings. */
export interface Term {
  spellings: string[];
  /** A number or a name with one is found only as it is. Any other word is found with any ending. */
  isExact: boolean;
}

/** A catalogue's letters and a number, such as NGC 1313, M51 or HD-209458. */
const DESIGNATION = /^(\p{L}+)[\s-]?(\d.*)$/u;
/** Apart from its number, only a short word or one in capitals is taken for a catalogue. */
const TOKEN = /(?:\p{Lu}+|\p{L}{1,3})\s+\d\S*|\S+/gu;

export function termsIn(query: string): Term[] {
  const tokens = query.replaceAll('"', " ").match(TOKEN) ?? [];
  return tokens
    .filter((token) => /[\p{L}\p{N}]/u.test(token))
    .flatMap((token): Term[] => {
      const [, letters = "", number] = DESIGNATION.exec(token) ?? [];
      if (!number) return [{ spellings: [token], isExact: /\d/.test(token) }];
      return [{ spellings: [`${letters} ${number}`, letters + number], isExact: true }];
    });
}
