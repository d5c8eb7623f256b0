package knowledge

import "strings"

// endings turn one part of speech into another, the longer before those that they end with.
var endings = []string{"ations", "ation", "ating", "ated", "ator", "ate", "ment", "ion", "ing", "ed", "ure", "ance", "e"}

// irregularRoots are the forms that no ending gives.
var irregularRoots = map[string]string{
	"laid": "lay", "sold": "sell", "sale": "sell", "paid": "pay", "payment": "pay", "grown": "grow", "grew": "grow", "dug": "dig",
	"spent": "spend", "broke": "break", "broken": "break", "caught": "catch", "seen": "see", "sighted": "see", "sighting": "see", "spotted": "see", "wooden": "wood", "sandy": "sand", "rocky": "rock", "muddy": "mud", "grassy": "gras", "delivery": "deliver", "expiry": "expir", "produce": "product", "produced": "product",
	"used": "use", "usage": "use", "owner": "own",
	"taken": "take", "held": "hold",
	"deprived": "depriv", "occupant": "occupy", "occupied": "occupy", "occupancy": "occupy", "weigh": "weight", "noisy": "nois", "arrival": "arriv", "removal": "remov", "approval": "approv",
}

// Root gives what a word shares with its other parts of speech: "inspected" and "inspection" have one root.
func Root(word string) string {
	if root, ok := irregularRoots[word]; ok {
		return root
	}
	for _, ending := range endings {
		if root, ok := strings.CutSuffix(word, ending); ok && (len(root) >= 4 || len(root) == 3 && (ending == "ed" || ending == "ing")) {
			word = root
			break
		}
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] {
		return word[:n-1]
	}
	return word
}
