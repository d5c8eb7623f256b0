package knowledge

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed data/spellings.txt
var spellingsFile string

// spellings maps abbreviations, variants and irregular plurals to the words they stand for.
var spellings = sync.OnceValue(func() map[string][]string {
	m := map[string][]string{}
	for line := range entries(spellingsFile) {
		for entry := range strings.SplitSeq(line, "; ") {
			full, short, _ := strings.Cut(entry, ": ")
			for s := range strings.FieldsSeq(short) {
				m[s] = strings.Fields(full)
			}
		}
	}
	return m
})

// Variants lists the abbreviations and other spellings that are known, in no fixed order. The caller must not change the result.
var Variants = sync.OnceValue(func() []string { return slices.Collect(maps.Keys(spellings())) })

//go:embed data/everyday.txt
var everydayFile string

var everyday = sync.OnceValue(func() map[string]bool {
	words := map[string]bool{}
	for line := range entries(everydayFile) {
		for word := range strings.FieldsSeq(line) {
			words[word] = true
		}
	}
	return words
})

// IsEveryday reports whether a lower-case word is a common one that could be taken for a slip of another.
func IsEveryday(word string) bool { return everyday()[word] || everyday()[singular(word)] }

// Words reduces a phrase to the form in which phrases are compared: lower
// case, no accents or punctuation, abbreviations spelt out, nouns singular.
func Words(phrase string) []string {
	phrase = strings.ToLower(phrase)
	if strings.ContainsAny(phrase, "'’") {
		phrase = strings.NewReplacer("'s ", " ", "’s ", " ").Replace(phrase + " ")
	}
	var words []string
	for _, word := range SplitName(withoutAccents(phrase)) {
		words = append(words, Stems(word)...)
	}
	return words
}

// Stems gives the one or more plain words that a lower-case word stands for.
// The caller must not change the result.
func Stems(word string) []string {
	word = withoutAccents(word)
	if full, ok := spellings()[word]; ok {
		return full
	}
	word = singular(word)
	if full, ok := spellings()[word]; ok && len(word) > 1 {
		return full
	}
	return []string{word}
}

// Key joins words so that "flood zone" and "floodzone" are one phrase.
func Key(words []string) string {
	var key strings.Builder
	for i, word := range words {
		if i > 0 && word != "" && words[i-1] != "" && isDigit(word[0]) && isDigit(words[i-1][0]) {
			key.WriteByte('.')
		}
		key.WriteString(word)
	}
	return key.String()
}

// KeyOf is the [Key] of a phrase's [Words].
func KeyOf(phrase string) string { return Key(Words(phrase)) }

func singular(word string) string {
	n := len(word)
	if n > 5 && (strings.HasSuffix(word, "che") || strings.HasSuffix(word, "ie")) {
		return singular(word + "s") // its plural would lose the e
	}
	if n < 4 || word[n-1] != 's' {
		return word
	}
	for _, ending := range []string{"ss", "us", "is"} {
		if strings.HasSuffix(word, ending) {
			return word
		}
	}
	if n > 4 && strings.HasSuffix(word, "ies") {
		return word[:n-3] + "y"
	}
	for _, ending := range []string{"sses", "shes", "ches", "xes"} {
		if strings.HasSuffix(word, ending) {
			return word[:n-2]
		}
	}
	return word[:n-1]
}

// Plural gives the plural of a singular noun phrase.
func Plural(noun string) string {
	n := len(noun)
	switch {
	case n < 2 || !unicode.IsLetter(rune(noun[n-1])) || singular(noun) != noun:
		return noun
	case noun[n-1] == 'y' && !strings.ContainsRune("aeiou", rune(noun[n-2])):
		return noun[:n-1] + "ies"
	case noun[n-1] == 's' || noun[n-1] == 'x' || strings.HasSuffix(noun, "ch") || strings.HasSuffix(noun, "sh"):
		return noun + "es"
	}
	return noun + "s"
}

func withoutAccents(s string) string {
	if strings.IndexFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) < 0 {
		return s
	}
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(s))
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
