package wire

// The protocol numbers at which something changed, named for the first release that spoke each.
//
//nolint:revive // the underscores stand for the dots of a version
const (
	V1_17   = 755
	V1_17_1 = 756
	V1_18   = 757
	V1_19   = 759
	V1_19_1 = 760
	V1_19_3 = 761
	V1_19_4 = 762
	V1_20   = 763
	V1_20_2 = 764
	V1_20_3 = 765
	V1_20_5 = 766
	V1_21   = 767
	V1_21_2 = 768
	V1_21_4 = 769
	V1_21_5 = 770
	V1_21_6 = 771
	V1_21_9 = 773
	V26_1   = 775
)
