// Package words writes numbers and lists for people, and finds near spellings.
package words

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Count writes a whole number with thousands marks: 1,087.
func Count[T int | int32 | int64](n T) string { return grouped(strconv.FormatInt(int64(n), 10)) }

// Number writes f with thousands marks and four significant digits, or all the
// digits of its whole part if those are more.
func Number(f float64) string {
	size := math.Abs(f)
	switch {
	case f == 0:
		return "0"
	case math.IsNaN(f) || size >= 1e18 || size < 1e-7:
		return strconv.FormatFloat(f, 'g', 4, 64)
	}
	decimals := max(0, 3-int(math.Floor(math.Log10(size))))
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(f, 'f', decimals, 64), ".")
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
		return grouped(whole) + "." + fraction
	}
	return grouped(whole)
}

func grouped(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Plural writes a count with its regular noun: "1 row", "2 rows", "3 matches".
func Plural[T int | int32 | int64](n T, noun string) string {
	switch stem, y := strings.CutSuffix(noun, "y"); {
	case n == 1:
	case y && stem != "" && !strings.ContainsAny(stem[len(stem)-1:], "aeiou"):
		noun = stem + "ies"
	case strings.HasSuffix(noun, "s"), strings.HasSuffix(noun, "x"), strings.HasSuffix(noun, "ch"), strings.HasSuffix(noun, "sh"):
		noun += "es"
	default:
		noun += "s"
	}
	return Count(n) + " " + noun
}

// List joins items as "a, b and c", with the given conjunction.
func List(items []string, conjunction string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Some is [List] with "and" for at most limit items; it counts the rest.
func Some(items []string, limit int) string {
	if len(items) > limit {
		items = append(items[:limit:limit], Count(len(items)-limit)+" more")
	}
	return List(items, "and")
}

// Capital begins text with a capital letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
