package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	topicAnnotation = "topic"
	ownTopic        = "Flags"
	commonTopic     = "Common settings"
	widestHelp      = 120
)

func setTopic(flag *pflag.Flag, topic string) {
	flag.Annotations = map[string][]string{topicAnnotation: {topic}}
}

// addGroup adds commands that the help lists under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
	}
	root.AddCommand(commands...)
}

// groupFlagsInHelp makes every command's help list its own flags, then the common settings, then a section for each topic.
func groupFlagsInHelp(root *cobra.Command) {
	cobra.AddTemplateFunc("flagsByTopic", flagsByTopic)
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(),
		"Flags:\n{{.LocalFlags.FlagUsages", "{{flagsByTopic .LocalFlags", 1))
}

func flagsByTopic(flags *pflag.FlagSet) string {
	topics, sections := []string{ownTopic, commonTopic}, map[string]*pflag.FlagSet{}
	flags.VisitAll(func(flag *pflag.Flag) {
		topic := append(flag.Annotations[topicAnnotation], ownTopic)[0]
		if sections[topic] == nil {
			sections[topic] = &pflag.FlagSet{}
		}
		if !slices.Contains(topics, topic) {
			topics = append(topics, topic)
		}
		sections[topic].AddFlag(flag)
	})
	width, _, terminal := terminalSize(os.Stdout)
	if !terminal {
		width = widestHelp
	}
	var text strings.Builder
	for _, topic := range topics {
		if section := sections[topic]; section != nil {
			fmt.Fprintf(&text, "%s:\n%s\n", topic, section.FlagUsagesWrapped(min(width, widestHelp)))
		}
	}
	return text.String()
}
