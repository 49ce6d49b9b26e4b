package lookup

import (
	"bytes"
	"cmp"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	readability "codeberg.org/readeck/go-readability/v2"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/golem/golem/internal/excerpt"
	"github.com/golem/golem/internal/fault"
	"github.com/golem/golem/internal/mind/tool"
)

// Finding a page's main part, and laying it out, take time that grows faster than the page. Beyond these
// limits it is read as plain words.
const (
	maxDepth    = 64
	maxElements = 30_000
)

// readable returns a page's main part as Markdown, and any other text as it is.
func readable(d download) (title, text string, err error) {
	kind, _, _ := mime.ParseMediaType(cmp.Or(d.contentType, http.DetectContentType(d.body)))
	switch {
	case kind == "text/html" || kind == "application/xhtml+xml":
		return readPage(decode(d), d.url)
	case strings.HasPrefix(kind, "text/") || strings.HasSuffix(kind, "json") || strings.HasSuffix(kind, "xml") || strings.HasSuffix(kind, "yaml"):
		return "", decode(d), nil
	}
	return "", "", fault.New(WebFailed, "the page is %s, not text", tool.Quote(clip(kind, maxLine))).WithHint("find a page that describes it")
}

func decode(d download) string {
	body := d.body
	for i := 1; d.cut && i < utf8.UTFMax && !utf8.Valid(body); i++ {
		body = d.body[:len(d.body)-i] // The limit may fall inside a character.
	}
	// The guess looks only at the start, and takes plain letters there for a sign of Latin-1.
	if encoding, _, certain := charset.DetermineEncoding(body, d.contentType); certain || !utf8.Valid(body) {
		body, _ = encoding.NewDecoder().Bytes(body) // Decoders replace what they cannot read.
	}
	return strings.TrimPrefix(string(body), "\ufeff")
}

func readPage(source string, address *url.URL) (title, text string, err error) {
	doc, err := html.Parse(strings.NewReader(source))
	if err != nil || !modest(doc) {
		return "", words(source), nil
	}
	if article, err := readability.FromDocument(doc, address); err == nil && article.Node != nil {
		title, doc = article.Title(), article.Node
	}
	c := converter.NewConverter(converter.WithEscapeMode(converter.EscapeModeDisabled), converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(),
		table.NewTablePlugin(table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal), table.WithNewlineBehavior(table.NewlineBehaviorPreserve))))
	c.Register.TagType("img", converter.TagTypeRemove, converter.PriorityEarly)
	markdown, err := c.ConvertNode(doc, converter.WithDomain(address.String()))
	return title, string(bytes.TrimSpace(markdown)), err
}

// modest reports whether a page is within the limits. It drops spans of ten cells or more, since a
// table's layout fills in as many as a page claims.
func modest(doc *html.Node) bool {
	elements := 0
	var walk func(n *html.Node, depth int) bool
	walk = func(n *html.Node, depth int) bool {
		if n.Type == html.ElementNode {
			elements++
		}
		for i, a := range n.Attr {
			if (a.Key == "colspan" || a.Key == "rowspan") && len(a.Val) > 1 {
				n.Attr[i].Val = "1"
			}
		}
		for child := range n.ChildNodes() {
			if depth == maxDepth || !walk(child, depth+1) {
				return false
			}
		}
		return elements <= maxElements
	}
	return walk(doc, 0)
}

// words returns the text of some HTML without its tags, scripts and styles.
func words(source string) string {
	var text strings.Builder
	hidden := false
	for tokens := html.NewTokenizer(strings.NewReader(source)); ; {
		switch kind := tokens.Next(); kind {
		case html.ErrorToken:
			return excerpt.Line(text.String())
		case html.TextToken:
			if !hidden {
				text.Write(tokens.Text())
			}
		default:
			name, _ := tokens.TagName()
			hidden = kind == html.StartTagToken && (string(name) == "script" || string(name) == "style")
			if !inline[string(name)] {
				text.WriteByte(' ')
			}
		}
	}
}

// inline has the tags that may stand inside a word.
var inline = map[string]bool{"a": true, "b": true, "i": true, "em": true, "strong": true, "span": true}
