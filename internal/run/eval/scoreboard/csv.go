package scoreboard

import (
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/golem/golem/internal/run/eval"
)

func writeSummary(w io.Writer, results *eval.Results) error {
	const header = "task,model,trials,won,lost_by_model,lost_by_body,provider_failed,other,success,success_low,success_high," +
		"median_game_s,mean_calls,mean_tokens,mean_usd,unpriced,world"
	return writeCSV(w, header, results.Rows, func(r eval.Row) []any {
		var rate, low, high, seconds, calls, tokens, usd any
		if e := r.Success; e != nil {
			rate, low, high, calls, tokens, usd = e.Rate, e.Low, e.High, r.Calls, r.Tokens, r.USD
		}
		if r.GameMS > 0 {
			seconds = float64(r.GameMS) / 1000
		}
		return []any{r.Task, r.Model, r.Trials, r.Won, r.LostByModel, r.LostByBody, r.ProviderFailed, r.Other, rate, low, high,
			seconds, calls, tokens, usd, r.Unpriced, results.Label}
	})
}

func writeTrials(w io.Writer, results *eval.Results) error {
	const header = "task,model,seed,repeat,status,ending,blame,game_s,choices,deaths,calls,input_tokens,output_tokens,usd,unpriced," +
		"runs,players,last_objective,error,world,evidence,head"
	return writeCSV(w, header, results.Trials, func(r eval.Result) []any {
		return []any{r.Task, r.Model, r.Seed, r.Repeat, r.Status, r.Ending, r.Blame, float64(r.GameMS) / 1000, r.Choices, r.Deaths, r.Calls(),
			r.Planner.InputTokens + r.Chooser.InputTokens, r.Planner.OutputTokens + r.Chooser.OutputTokens, r.USD(), r.Unpriced(),
			r.Runs, r.Players, r.Objective, why(r), r.Label, r.Evidence, r.Head}
	})
}

func writeCSV[T any](w io.Writer, header string, items []T, values func(T) []any) error {
	records := [][]string{strings.Split(header, ",")}
	for _, item := range items {
		var record []string
		for _, value := range values(item) {
			record = append(record, cell(value))
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

var (
	invisible = regexp.MustCompile(`[\p{C}\p{Z}]`)
	// Where the comma is the decimal mark, a spreadsheet begins a cell at each semicolon, even between quotes.
	formula = regexp.MustCompile(`(^|;)([ "]*[=+\-@＝＋－＠])`)
)

// cell takes all but a number for text, which it keeps on one line and from being read as a formula.
func cell(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case int, int64:
		return fmt.Sprint(v)
	case float64:
		return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v, 'f', 6, 64), "0"), ".")
	}
	return formula.ReplaceAllString(invisible.ReplaceAllString(fmt.Sprint(value), " "), "$1'$2")
}
