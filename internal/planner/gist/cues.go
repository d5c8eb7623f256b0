package gist

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed cues.txt
var cuesFile string

// A Cue is a pattern of words, in the grammar's notation, with the pieces that it stands for.
type Cue struct {
	Pattern string
	Pieces  []Piece
	// Idle is set where the words ask for nothing.
	Idle bool
}

// Cues lists the words that say what is asked, and those that say nothing. The caller must not change the result.
var Cues = sync.OnceValue(func() (cues []Cue) {
	for line := range strings.Lines(strings.ReplaceAll(cuesFile, "\n  ", "|")) {
		roles, pattern, ok := strings.Cut(strings.TrimSpace(line), " = ")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		cue := Cue{Pattern: pattern, Idle: roles == "-" || strings.HasPrefix(roles, "verb") || strings.HasPrefix(roles, "rows")}
		for each := range strings.FieldsSeq(roles) {
			if role, text, _ := strings.Cut(each, ":"); role != "-" {
				cue.Pieces = append(cue.Pieces, Piece{Role: role, Text: strings.ReplaceAll(text, "_", " ")})
			}
		}
		cues = append(cues, cue)
	}
	return cues
})
