package builtin

import (
	"slices"

	"github.com/geoplan/geoplan/plan"
)

// A contest sets the count or other figure of one period against that of another: "more tickets in 2024 than in 2023".
type contest struct {
	// op is > for "more" and < for "fewer".
	op            string
	first, second *test
}

// contestClause reads either half: the "more", and then the "than in 2023".
func (p *parser) contestClause(q *query) bool {
	start, s := p.pos, q.subject
	if s.layer == nil || q.analysis != nil || q.rank != nil {
		return false
	}
	if q.contest == nil {
		q.contest = &contest{op: []string{"", ">", "<"}[p.oneOf([]string{"more", "fewer"})]}
		return q.contest.op != "" && !p.at("than") && (q.last() != nil || p.addMeasure(q, countMeasure(), start))
	}
	i := slices.IndexFunc(s.conditions, func(c clause) bool { t, ok := c.condition.(*test); return ok && t.dated != nil })
	if q.contest.first != nil || i < 0 || !p.eat("than") {
		return false
	}
	c, _ := p.when(s.layer)
	second, ok := c.(*test)
	q.contest = &contest{q.contest.op, s.conditions[i].condition.(*test), second}
	s.conditions = slices.Delete(slices.Clone(s.conditions), i, i+1)
	return ok && second.dated != nil
}

func (q *query) resolveContest() bool {
	return q.contest == nil || q.contest.second != nil && len(q.measures) == 1 && (q.last().isCount() || q.last().field != nil && isListed("sum avg median", q.last().aggregate)) && q.last().per == nil &&
		(q.rank == nil || q.rank.at < 0 && q.group != nil) && q.share == 0 && q.having == nil && q.overall == "" && q.target == nil && !q.polar
}

// contest gives both figures and their difference. Groups that are asked for are kept only where it is above zero.
func (b *builder) contest(q *query, rows string) (result, understood string) {
	c := q.contest
	count := func(t *test) string {
		if m := q.last(); !m.isCount() {
			return m.aggregate + "(CASE WHEN " + t.expression() + " THEN " + m.expression + " END)"
		}
		return "sum(CASE WHEN " + t.expression() + " THEN 1 ELSE 0 END)"
	}
	difference := map[string]string{">": "first_period - second_period", "<": "second_period - first_period"}[c.op]
	rows = b.compute("compared", b.tabulate(q, rows, plan.Map{{Key: "first_period", Value: count(c.first)}, {Key: "second_period", Value: count(c.second)}}, ""),
		plan.Map{{Key: "difference", Value: difference}})
	by := map[string]string{">": "how many more", "<": "how many fewer"}[c.op]
	if !q.last().isCount() {
		by = map[string]string{">": "how much more", "<": "how much less"}[c.op]
	}
	understood = q.String() + ": " + by + " where " + c.first.text + " than where " + c.second.text
	switch {
	case q.group == nil:
		rows = b.aggregate("in_all", rows, "", plan.Map{{Key: "difference", Value: "max(difference)"}})
	case q.rank != nil:
		rows = b.sort(rows, "difference", q.rank)
	case q.group.asked:
		rows, understood = b.where("kept", rows, "difference > 0"), understood+", where there are any"
		b.allowEmpty(rows)
	}
	return rows, understood
}
