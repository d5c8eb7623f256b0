package gist

import (
	"math"
	"slices"
)

const (
	// beam bounds the ways kept of reading the words up to each place.
	beam = 150
	// margin is how much more than the likeliest reading another may cost and still be tried.
	margin = 4
	// unnamedCost is paid for each layer that only its fields or values bring in.
	unnamedCost = 2
)

// A path is one way of reading the first words, as its last edge and the path before that.
type path struct {
	edge *Edge
	rest *path
	cost int
}

// Restate gives the likeliest restatement of a question of so many words: none, one, or several that are as likely.
func Restate(chart []Edge, words int) (wordings []string) {
	paths, least := pathsThrough(chart, words), math.MaxInt
	for _, p := range paths {
		if p.cost > min(paths[0].cost+margin, least) {
			break
		}
		pieces := p.pieces()
		cost, wording := p.cost+unnamedCost*unnamed(pieces), newSentence(pieces).restate()
		switch {
		case wording == "" || cost > least:
		case cost < least:
			wordings, least = []string{wording}, cost
		case !slices.Contains(wordings, wording):
			wordings = append(wordings, wording)
		}
	}
	return wordings
}

// pathsThrough gives the cheapest ways of reading every word.
func pathsThrough(chart []Edge, words int) []*path {
	ending := make([][]*path, words+1)
	ending[0] = []*path{{}}
	for to := 1; to <= words; to++ {
		for i := range chart {
			if e := &chart[i]; e.To == to {
				for _, before := range ending[e.From] {
					ending[to] = append(ending[to], &path{e, before, before.cost + e.Cost})
				}
			}
		}
		slices.SortStableFunc(ending[to], func(a, b *path) int { return a.cost - b.cost })
		ending[to] = ending[to][:min(len(ending[to]), beam)]
	}
	return ending[words]
}

func (p *path) pieces() []Piece {
	if p.edge == nil {
		return nil
	}
	return append(p.rest.pieces(), p.edge.Pieces...)
}

func unnamed(pieces []Piece) (n int) {
	named := map[*Layer]bool{}
	for _, p := range pieces {
		if p.Layer != nil {
			named[p.Layer] = named[p.Layer] || p.Role == LayerRole
		}
	}
	for _, is := range named {
		if !is {
			n++
		}
	}
	return n
}
