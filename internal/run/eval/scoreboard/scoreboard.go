// Package scoreboard shows the results of an evaluation: as a table, CSV, JSON and a page with plots.
//
// Whatever a model, a provider or a suite wrote stays text in each of them.
package scoreboard

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/golem/golem/internal/run/eval"
	"github.com/golem/golem/internal/run/eval/store"
)

// The files in an evaluation's folder.
const (
	PageFile    = "index.html"
	JSONFile    = "results.json"
	SummaryFile = "summary.csv"
	TrialsFile  = "trials.csv"
)

// Write replaces the four files in a folder.
func Write(dir string, results *eval.Results) error {
	for name, write := range map[string]func(io.Writer, *eval.Results) error{
		PageFile: writePage, JSONFile: writeJSON, SummaryFile: writeSummary, TrialsFile: writeTrials,
	} {
		var content bytes.Buffer
		if err := write(&content, results); err != nil {
			return err
		}
		if err := store.Folder(dir).Put(context.Background(), name, content.Bytes()); err != nil {
			return err
		}
	}
	return nil
}

func writeJSON(w io.Writer, results *eval.Results) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(results)
}

// Table returns the rows for a terminal. They are the same wherever, and in however many sittings, the trials were played.
func Table(results *eval.Results) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s on %s (%s)\n\n", results.Suite, results.Version, results.Label)
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\t\t\tSUCCESS\tLOST BY\tUNDECIDED\tMEDIAN\tMEAN\tMEAN\tMEAN")
	fmt.Fprintln(table, "TASK\tMODEL\tWON\t(95% CI)\tMODEL/BODY\tPROVIDER/OTHER\tWIN\tCALLS\tTOKENS\tCOST")
	for _, r := range results.Rows {
		fmt.Fprintf(table, "%s\t%s\t%d/%d\t%s\t%d/%d\t%d/%d\t%s\t%s\n", r.Task, r.Model, r.Won, r.Decided(), success(r.Success),
			r.LostByModel, r.LostByBody, r.ProviderFailed, r.Other, clock(r.GameMS), strings.Join(means(r), "\t"))
	}
	_ = table.Flush() // into memory
	return out.String()
}

// Spending is a sentence on the budget, or "" if the suite needs none.
func Spending(results *eval.Results) string {
	if allowance := eval.Allowance(results.Budget); allowance != "" {
		return fmt.Sprintf("Spent: %v, of a budget of %s.", results.Spent, allowance)
	}
	return ""
}

const absent = "-"

func success(e *eval.Estimate) string {
	if e == nil {
		return absent
	}
	return fmt.Sprintf("%.0f%% (%.0f-%.0f)", 100*e.Rate, 100*e.Low, 100*e.High)
}

// means returns the calls, the tokens and the cost.
func means(r eval.Row) []string {
	if r.Decided() == 0 {
		return []string{absent, absent, absent}
	}
	return []string{fmt.Sprintf("%.1f", r.Calls), fmt.Sprintf("%.0f", r.Tokens), dollars(r.USD, r.Unpriced)}
}

func clock(ms int64) string {
	if ms == 0 {
		return absent
	}
	seconds := (ms + 500) / 1000
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

func dollars(usd float64, unpriced bool) string {
	switch {
	case unpriced && usd == 0:
		return "no price"
	case unpriced:
		return fmt.Sprintf("over $%.4f", usd)
	case usd == 0:
		return "$0"
	}
	return fmt.Sprintf("$%.4f", usd)
}

func why(r eval.Result) string {
	if r.Error == nil {
		return ""
	}
	return r.Error.Message
}
