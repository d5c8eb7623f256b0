package builtin

import (
	"fmt"
	"strings"
	"time"

	"github.com/geoplan/geoplan/plan"
)

// partOfYear reads "the first quarter of 2022", "Q3 2021" and "the second half of 2020".
func (p *parser) partOfYear() (span period, ok bool) {
	ok = p.try(func() bool {
		p.eat("[in|during|for|over] [the]")
		n, months := p.oneOf([]string{"q 1", "q 2", "q 3", "q 4"}), 3
		if n == 0 {
			n = p.oneOf([]string{"first|1 st", "second|2 nd", "third|3 rd", "fourth|4 th", "last|final"})
			if months = []int{0, 3, 6}[p.oneOf([]string{"quarter", "half"})]; n == 5 && months > 0 {
				n = 12 / months
			}
		}
		p.eat("of|in")
		year := p.next()
		p.pos++
		start := time.Date(int(year.value), time.Month(1+(n-1)*months), 1, 0, 0, 0, 0, time.UTC)
		span = period{start, start.AddDate(0, months, 0)}
		return n > 0 && months > 0 && n*months <= 12 && isYear(year)
	})
	return span, ok
}

// clockTime reads a whole hour, as "7", "7 pm", "19:00" or "noon". half is 1 for am, 2 for pm, 3 for the 24-hour clock and 0 if unsaid.
func (p *parser) clockTime() (hour, half int, ok bool) {
	if named := p.oneOf([]string{"midnight", "noon|midday"}); named > 0 {
		return 12 * (named - 1), 3, true
	}
	t := p.next()
	if t.kind != numberToken || t.value < 0 || t.value > 24 || hasFraction(t.value) {
		return 0, 0, false
	}
	p.pos++
	minutes := p.eat(": 00")
	if half = p.oneOf([]string{"am", "pm"}); half == 0 && minutes {
		half = 3
	}
	return int(t.value), half, half%3 == 0 || t.value <= 12
}

func onTheClock(hour, half int) int {
	if half == 3 {
		return hour
	}
	return hour%12 + 12*(half-1)
}

// timeOfDay reads "between 7 and 9 am", "from 22:00 to 05:00" and "after 6 pm".
func (p *parser) timeOfDay(l *layer) (condition, bool) {
	f := l.timeField(false)
	lead := p.oneOf([]string{"between|from", "after|at or after", "before|earlier than"})
	from, fromHalf, ok := p.clockTime()
	if lead == 0 && p.at("to|-") { // "22:00 to 04:00"
		lead = 1
	}
	if !ok || lead == 0 || f == nil || f.Type != plan.Time {
		return nil, false
	}
	to, toHalf := 24, 3
	if lead == 1 {
		joined := p.next().hyphen || p.eat("and|to|until|-")
		if to, toHalf, ok = p.clockTime(); !ok || !joined {
			return nil, false
		}
		if fromHalf == 0 && toHalf != 3 && from%12 < to%12 {
			fromHalf = toHalf
		}
	}
	if fromHalf == 0 || toHalf == 0 {
		return nil, false
	}
	if from, to = onTheClock(from, fromHalf), onTheClock(to, toHalf); lead == 3 {
		from, to = 0, from
	}
	join := map[bool]string{true: "AND", false: "OR"}[from < to]
	p.assume("the hours are those of the data's own clock")
	return &test{where: fmt.Sprintf("(hour(%[1]s) >= %[2]d %[3]s hour(%[1]s) < %[4]d)", f.ident(), from, join, to),
		text: fmt.Sprintf("%s is from %02d:00 to before %02d:00", f.Name, from, to), label: "timed"}, from != to
}

// calendarRange reads "between November and February" or "Monday to Friday", as the numbers of those in the cycle.
func (p *parser) calendarRange(cycle []string) (numbers []string) {
	p.try(func() bool {
		between := p.eat("between")
		p.eat("from")
		first := p.oneOf(cycle)
		joined := p.eat("to|through|-") || p.next().hyphen || between && p.eat("and")
		last := p.oneOf(cycle)
		if first == 0 || last == 0 || !joined {
			return false
		}
		for i := 0; i <= (last-first+len(cycle))%len(cycle); i++ {
			numbers = append(numbers, fmt.Sprint((first+i-1)%len(cycle)+1))
		}
		return true
	})
	return numbers
}

// seasonMonths reads a season, and gives its months in the hemisphere that the catalog's layers lie in.
// A winter or a summer that spans two years is not read beside a year.
func (p *parser) seasonMonths() (numbers []string) {
	start := p.pos
	p.try(func() bool {
		season := p.oneOf(seasonPatterns)
		if season == 0 {
			return false
		}
		southern, known := p.hemisphere()
		if southern {
			season += 2
		}
		first := 3 * ((season - 1) % 4)
		for i := range p.tokens {
			known = known && (first != 0 || !isYear(p.token(i)))
		}
		if known {
			numbers = []string{fmt.Sprint((first+11)%12 + 1), fmt.Sprint(first + 1), fmt.Sprint(first + 2)}
			p.assume("%s is the months %s", p.text(start, p.pos), strings.Join(numbers, ", "))
			p.eat("month")
		}
		return known
	})
	return numbers
}

// hemisphere reports whether all the layers lie south of the tropics; known is false unless they do, or all lie north of them.
func (p *parser) hemisphere() (southern, known bool) {
	const tropic = 23.4
	for _, l := range p.searchable() {
		if l.typ.Extent == nil {
			continue
		}
		box, ok := inDegrees(boxOf(l.typ.Extent), l.typ.CRS)
		if !ok || box.MinY < tropic && box.MaxY > -tropic || known && southern != (box.MaxY < 0) {
			return false, false
		}
		southern, known = box.MaxY < 0, true
	}
	return southern, known
}
