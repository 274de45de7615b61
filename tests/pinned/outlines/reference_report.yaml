report:
  audits[].audit: {count: 4, crc: 2169153503, first: empty list}
  audits[].audit[].discredits: {count: 5, crc: 1923234596, first: empty list}
  audits[].audit[].discredits[]: {count: 4, crc: 555339604, first: tempo}
  audits[].audit[].doubts: {count: 8, crc: 1971997990, first: empty list}
  audits[].audit[].kind: {count: 8, crc: 2192666815, first: padded}
  audits[].audit[].message: {count: 8, crc: 2599320835, first: 'In most clips, silence at the ends is 25% of the duration or more. The features of rhythm in the paper’s models count it, though the tempo does not.'}
  audits[].elicitation: {count: 10, crc: 1054602684, first: acted}
  audits[].in_models: {count: 10, crc: 2856157902, first: true}
  audits[].name: {count: 10, crc: 2863326252, first: ASED}
  audits[].signal.bandwidth: {count: 10, crc: 3035294026, first: 7843.75, sum: 172677.6925}
  audits[].signal.clipped: {count: 10, crc: 3035294026, first: 0.0, sum: 0.03571440544}
  audits[].signal.floor: {count: 10, crc: 3035294026, first: -101.100815, sum: -1588.670933}
  audits[].signal.level: {count: 10, crc: 3035294026, first: -24.159933, sum: -616.4369317}
  audits[].signal.peak: {count: 10, crc: 3035294026, first: -8.06025, sum: -223.9258969}
  audits[].signal.silent_ends: {count: 10, crc: 3035294026, first: 0.43448275, sum: 6.659055454}
  audits[].signal.speech: {count: 10, crc: 3035294026, first: -21.228653, sum: -567.0212743}
  audits[].simulated: {count: 10, crc: 3804642279, first: false}
  audits[].slug: {count: 10, crc: 1098270243, first: ased}
  audits[].speakers: {count: 10, crc: 3035294026, first: 65, sum: 655.3492556}
  audits[].version: {count: 10, crc: 2627477088, first: null}
  comparison[].loo: {count: 8, crc: 4002741823, first: 34096.63988727164, sum: 880372.1937}
  comparison[].loo_difference: {count: 8, crc: 4002741823, first: 0.0, sum: 315945.5293}
  comparison[].loo_difference_se: {count: 8, crc: 4002741823, first: 0.0, sum: 3239.611083}
  comparison[].loo_se: {count: 8, crc: 4002741823, first: 274.92850014841144, sum: 3657.668265}
  comparison[].model: {count: 8, crc: 1180688861, first: sentences}
  comparison[].waic: {count: 8, crc: 4002741823, first: 33819.151151373604, sum: 878986.5569}
  comparison[].waic_difference: {count: 8, crc: 4002741823, first: 0.0, sum: 319153.3669}
  comparison[].waic_difference_se: {count: 8, crc: 4002741823, first: 0.0, sum: 3229.715826}
  comparison[].waic_gain: {count: 8, crc: 4002741823, first: 29735.012190128014, sum: 173072.0783}
  comparison[].waic_gain_se: {count: 8, crc: 4002741823, first: 271.6208472499284, sum: 3228.551797}
  comparison[].waic_se: {count: 8, crc: 4002741823, first: 273.6460310231938, sum: 3649.975344}
  components[].emotion: {count: 36, crc: 3716231985, first: anger}
  components[].measure: {count: 36, crc: 3130969635, first: pitch}
  components[].new_speaker.high: {count: 36, crc: 203431578, first: 14.22276055126577, sum: 510.7035908}
  components[].new_speaker.low: {count: 36, crc: 203431578, first: -0.691785236197549, sum: -214.3215844}
  components[].new_speaker.mean: {count: 36, crc: 203431578, first: 6.712407593171157, sum: 147.2313281}
  components[].sd_corpus.high: {count: 36, crc: 203431578, first: 5.560588107604644, sum: 281.7852714}
  components[].sd_corpus.low: {count: 36, crc: 203431578, first: 1.680827036383162, sum: 63.37096875}
  components[].sd_corpus.mean: {count: 36, crc: 203431578, first: 3.0762753622985803, sum: 137.5169695}
  components[].sd_speaker.high: {count: 36, crc: 203431578, first: 3.4139659890631666, sum: 174.1882431}
  components[].sd_speaker.low: {count: 36, crc: 203431578, first: 2.741450381061926, sum: 131.2074143}
  components[].sd_speaker.mean: {count: 36, crc: 203431578, first: 3.0592992466696063, sum: 151.5404026}
  components[].sd_take.high: {count: 36, crc: 203431578, first: 2.9781173645977264, sum: 172.2061206}
  components[].sd_take.low: {count: 36, crc: 203431578, first: 2.841837100961624, sum: 163.2044665}
  components[].sd_take.mean: {count: 36, crc: 203431578, first: 2.908414303408776, sum: 167.6323013}
  components[].share_agreeing: {count: 36, crc: 203431578, first: 0.9925467062893534, sum: 55.50353577}
  components[].shift.high: {count: 36, crc: 203431578, first: 8.962730491599954, sum: 265.6031669}
  components[].shift.low: {count: 36, crc: 203431578, first: 4.510279647962542, sum: 30.10578833}
  components[].shift.mean: {count: 36, crc: 203431578, first: 6.712407593171157, sum: 147.2313281}
  contribution[].emotion: {count: 30, crc: 4275343390, first: anger}
  contribution[].high: {count: 30, crc: 34240462, first: 0.248280911274091, sum: 15.82383151}
  contribution[].intercept: {count: 30, crc: 34240462, first: 0.021575695583355006, sum: 3.56517991}
  contribution[].level: {count: 30, crc: 3916514688, first: global}
  contribution[].low: {count: 30, crc: 34240462, first: 0.11002440671925716, sum: 8.477739451}
  contribution[].mean: {count: 30, crc: 34240462, first: 0.18063359785667496, sum: 12.07588133}
  contribution[].recordings: {count: 30, crc: 34240462, first: 3789, sum: 181917.5475}
  contribution[].sd: {count: 30, crc: 34240462, first: 0.04356416754310337, sum: 2.300172017}
  contribution[].slopes: {count: 30, crc: 34240462, first: 0.15905790227331998, sum: 8.510701419}
  controls[].control: {count: 10, crc: 1285521159, first: dealt}
  controls[].figures.clear_departures: {count: 4, crc: 599974854, first: 0.30024213075060535, sum: 3.899263524}
  controls[].figures.clear_slopes: {count: 10, crc: 3035294026, first: 0.9761904761904762, sum: 14.36583566}
  controls[].figures.contribution_corpus: {count: 1, crc: 867252850, first: 0.12272388363548574, sum: 0.2454477673}
  controls[].figures.contribution_culture: {count: 1, crc: 867252850, first: 0.15524983274948023, sum: 0.3104996655}
  controls[].figures.contribution_global: {count: 1, crc: 867252850, first: 0.5210839481183617, sum: 1.042167896}
  controls[].figures.contribution_sex: {count: 1, crc: 867252850, first: 0.1619511382737629, sum: 0.3239022765}
  controls[].figures.contribution_speaker: {count: 1, crc: 867252850, first: 0.03899119722290954, sum: 0.07798239445}
  controls[].figures.correlation_culture: {count: 1, crc: 867252850, first: 0.9633641093690409, sum: 1.926728219}
  controls[].figures.correlation_sex: {count: 1, crc: 867252850, first: 0.9862376703000265, sum: 1.972475341}
  controls[].figures.correlation_speaker: {count: 1, crc: 867252850, first: 0.981946935925638, sum: 1.963893872}
  controls[].figures.culture_distance: {count: 1, crc: 867252850, first: 0.05528606619271967, sum: 0.1105721324}
  controls[].figures.median_heterogeneity: {count: 4, crc: 599974854, first: 0.8704303286715358, sum: 8.555491997}
  controls[].figures.slope_size: {count: 10, crc: 3035294026, first: 0.4806361515681055, sum: 14.59955447}
  controls[].figures.uar: {count: 10, crc: 3035294026, first: 0.33253846641417056, sum: 10.76925388}
  controls[].figures.variability_culture: {count: 1, crc: 867252850, first: 0.0772430769652506, sum: 0.1544861539}
  controls[].figures.variability_sex: {count: 1, crc: 867252850, first: 0.041269914814051775, sum: 0.08253982963}
  controls[].figures.variability_speaker: {count: 1, crc: 867252850, first: 0.05709160769614149, sum: 0.1141832154}
  controls[].figures.waic: {count: 10, crc: 3035294026, first: 68984.61210461656, sum: 1248529.047}
  controls[].findings: {count: 8, crc: 854233762, first: null}
  controls[].findings[].effect: {count: 2, crc: 1147942004, first: null}
  controls[].findings[].effect.high: {count: 8, crc: 2030193845, first: 0.3768258166295996, sum: 6.241872915}
  controls[].findings[].effect.low: {count: 8, crc: 2030193845, first: 0.2692668312547237, sum: 3.448672421}
  controls[].findings[].effect.mean: {count: 8, crc: 2030193845, first: 0.32304632394216165, sum: 4.515337186}
  controls[].findings[].no_effect: {count: 10, crc: 3266685988, first: 0.18285714285714286, sum: 0.5930418294}
  controls[].findings[].question: {count: 10, crc: 796814924, first: mapping_transfers}
  controls[].findings[].sentence: {count: 10, crc: 3279860090, first: 'Trained on the other corpora, a classifier names the right emotion in a new corpus 32% (27% to 38%) of the time on average, where guessing gives 18%.'}
  controls[].findings[].verdict: {count: 10, crc: 3432447682, first: 'yes'}
  controls[].global_mapping: {count: 9, crc: 3512115606, first: null}
  controls[].global_mapping[].emotion: {count: 42, crc: 826619634, first: anger}
  controls[].global_mapping[].ess_bulk: {count: 42, crc: 1096099435, first: 2020.7324455570354, sum: 137942.7616}
  controls[].global_mapping[].high: {count: 42, crc: 1096099435, first: 3.041509320735931, sum: 122.1317339}
  controls[].global_mapping[].low: {count: 42, crc: 1096099435, first: 0.6485946780443191, sum: -21.5448011}
  controls[].global_mapping[].mean: {count: 42, crc: 1096099435, first: 1.8905588791917545, sum: 51.12960449}
  controls[].global_mapping[].r_hat: {count: 42, crc: 1096099435, first: 1.0045157908900952, sum: 85.92212627}
  controls[].global_mapping[].sd: {count: 42, crc: 1096099435, first: 0.7642144475576532, sum: 45.22688148}
  controls[].global_mapping[].term: {count: 42, crc: 2814799093, first: RC1}
  controls[].model: {count: 10, crc: 4066224368, first: base}
  controls[].obstacle: {count: 10, crc: 2627477088, first: null}
  controls[].quantities: {count: 9, crc: 3512115606, first: null}
  controls[].quantities.contribution: {count: 1, crc: 746536842, first: null}
  controls[].quantities.corpus_deviations[].corpus: {count: 329, crc: 2321185017, first: ased}
  controls[].quantities.corpus_deviations[].emotion: {count: 329, crc: 901095499, first: anger}
  controls[].quantities.corpus_deviations[].high: {count: 329, crc: 711859342, first: 2.382237960100173, sum: 1286.981368}
  controls[].quantities.corpus_deviations[].low: {count: 329, crc: 711859342, first: -0.32240347906947137, sum: -419.3024011}
  controls[].quantities.corpus_deviations[].mean: {count: 329, crc: 711859342, first: 1.0043150250876205, sum: 428.0144938}
  controls[].quantities.corpus_deviations[].sd: {count: 329, crc: 711859342, first: 0.8481440127682385, sum: 536.0512895}
  controls[].quantities.corpus_deviations[].term: {count: 329, crc: 3626176210, first: RC1}
  controls[].quantities.corpus_mappings[].corpus: {count: 329, crc: 2321185017, first: ased}
  controls[].quantities.corpus_mappings[].emotion: {count: 329, crc: 901095499, first: anger}
  controls[].quantities.corpus_mappings[].high: {count: 329, crc: 711859342, first: 3.524907567501068, sum: 1463.343361}
  controls[].quantities.corpus_mappings[].low: {count: 329, crc: 711859342, first: 2.2491551446914673, sum: 160.8045112}
  controls[].quantities.corpus_mappings[].mean: {count: 329, crc: 711859342, first: 2.8948739050030707, sum: 812.1386571}
  controls[].quantities.corpus_mappings[].sd: {count: 329, crc: 711859342, first: 0.39730963287667287, sum: 408.8017798}
  controls[].quantities.corpus_mappings[].term: {count: 329, crc: 3626176210, first: RC1}
  controls[].quantities.correlation: {count: 1, crc: 746536842, first: null}
  controls[].quantities.culture_distances: {count: 1, crc: 746536842, first: null}
  controls[].quantities.heterogeneity[].corpora: {count: 42, crc: 1096099435, first: 9, sum: 672.3684248}
  controls[].quantities.heterogeneity[].emotion: {count: 42, crc: 826619634, first: anger}
  controls[].quantities.heterogeneity[].i_squared: {count: 42, crc: 1096099435, first: 0.9590713527463226, sum: 61.38396876}
  controls[].quantities.heterogeneity[].term: {count: 42, crc: 2814799093, first: RC1}
  controls[].quantities.variability: {count: 1, crc: 746536842, first: null}
  corpus_deviations[].corpus: {count: 329, crc: 2520428491, first: ased}
  corpus_deviations[].emotion: {count: 329, crc: 4051403522, first: anger}
  corpus_deviations[].high: {count: 329, crc: 3544884813, first: -0.19780085258185873, sum: 540.0648561}
  corpus_deviations[].low: {count: 329, crc: 3544884813, first: -1.5354214203357697, sum: -397.1835179}
  corpus_deviations[].mean: {count: 329, crc: 3544884813, first: -0.9036875188189443, sum: 66.05748208}
  corpus_deviations[].sd: {count: 329, crc: 3544884813, first: 0.4239475826567497, sum: 294.8107883}
  corpus_deviations[].term: {count: 329, crc: 1489759004, first: RC1}
  corpus_mappings[].corpus: {count: 329, crc: 2520428491, first: ased}
  corpus_mappings[].emotion: {count: 329, crc: 4051403522, first: anger}
  corpus_mappings[].high: {count: 329, crc: 3544884813, first: 1.013885332942009, sum: 631.889968}
  corpus_mappings[].low: {count: 329, crc: 3544884813, first: 0.7085661238431931, sum: 89.13249478}
  corpus_mappings[].mean: {count: 329, crc: 3544884813, first: 0.8595636310428381, sum: 360.3154679}
  corpus_mappings[].sd: {count: 329, crc: 3544884813, first: 0.09652046627327004, sum: 170.1395406}
  corpus_mappings[].term: {count: 329, crc: 1489759004, first: RC1}
  correlation[].correlation: {count: 144, crc: 1526854624, first: 1.000000021480574, sum: 86.90573435}
  correlation[].emotion: {count: 144, crc: 1917108365, first: anger}
  correlation[].level: {count: 144, crc: 43711528, first: global}
  correlation[].other: {count: 144, crc: 3693251057, first: anger}
  correlation[].pairs: {count: 144, crc: 1526854624, first: 1, sum: 2667810.729}
  crossed: null
  culture_distances[].culture: {count: 45, crc: 1838099457, first: BD-bn}
  culture_distances[].distance: {count: 45, crc: 437116560, first: 2.7648401260375977, sum: 239.5094717}
  culture_distances[].other: {count: 45, crc: 2023668665, first: CA-en}
  emotion_pairs[].accuracy.high: {count: 21, crc: 1145791760, first: 1.0, sum: 41.87485516}
  emotion_pairs[].accuracy.low: {count: 21, crc: 1145791760, first: 0.8676441596648129, sum: 30.13492519}
  emotion_pairs[].accuracy.mean: {count: 21, crc: 1145791760, first: 0.950554902093791, sum: 36.82143795}
  emotion_pairs[].corpora: {count: 21, crc: 1145791760, first: 9, sum: 288.5954357}
  emotion_pairs[].cues[].difference.high: {count: 126, crc: 1524861831, first: 8.962730491599954, sum: 578.5045847}
  emotion_pairs[].cues[].difference.low: {count: 126, crc: 1524861831, first: 4.510279647962542, sum: -376.9045499}
  emotion_pairs[].cues[].difference.mean: {count: 126, crc: 1524861831, first: 6.712407593171157, sum: 100.0903369}
  emotion_pairs[].cues[].measure: {count: 126, crc: 3938745280, first: pitch}
  emotion_pairs[].cues[].share_agreeing: {count: 126, crc: 1524861831, first: 0.9925550773300773, sum: 192.7335499}
  emotion_pairs[].emotion: {count: 21, crc: 1138751481, first: anger}
  emotion_pairs[].other: {count: 21, crc: 1485395720, first: neutral}
  emotion_pairs[].verdict: {count: 21, crc: 792394935, first: 'yes'}
  factors.bartlett.chi_squared: 2586374.2282763086
  factors.bartlett.degrees_of_freedom: 3655
  factors.bartlett.p: 0.0
  factors.correlated_features: 70
  factors.correlations: null
  factors.eigenvalues[]: {count: 88, crc: 2961650136, first: 17.415659847822305, sum: 188.0116881}
  factors.extreme_recordings: 24
  factors.factors[].corpus_share: {count: 7, crc: 3721061943, first: 0.1332287628600963, sum: 4.601657124}
  factors.factors[].key: {count: 7, crc: 2878370054, first: RC1}
  factors.factors[].name: {count: 7, crc: 1924217451, first: voice quality}
  factors.factors[].variance_explained: {count: 7, crc: 3721061943, first: 0.08339472602014177, sum: 1.132391948}
  factors.kmo: 0.8592027309840182
  factors.loadings.columns[]: {count: 7, crc: 2878370054, first: RC1}
  factors.loadings.data[][]: {count: 616, crc: 2444328389, first: 0.3815551772313559, sum: 63.79308899}
  factors.loadings.index[]: {count: 88, crc: 2904096255, first: F0semitoneFrom27.5Hz_sma3nz_amean}
  factors.robustness[].comparable: {count: 42, crc: 283548153, first: true}
  factors.robustness[].congruence: {count: 42, crc: 2565578862, first: 0.9140083870607991, sum: 61.67007567}
  factors.robustness[].factor: {count: 42, crc: 326655366, first: RC1}
  factors.robustness[].group: {count: 42, crc: 378763517, first: en}
  factors.robustness[].level: {count: 42, crc: 686549888, first: language}
  factors.robustness[].recordings: {count: 42, crc: 2565578862, first: 11683, sum: 445109.6575}
  factors.weights.columns[]: {count: 7, crc: 2878370054, first: RC1}
  factors.weights.data[][]: {count: 616, crc: 2444328389, first: 0.024267335362103157, sum: 6.027723512}
  factors.weights.index[]: {count: 88, crc: 2904096255, first: F0semitoneFrom27.5Hz_sma3nz_amean}
  findings[].effect: {count: 1, crc: 644197709, first: null}
  findings[].effect.high: {count: 4, crc: 248610909, first: 0.37701712989398123, sum: 3.807002267}
  findings[].effect.low: {count: 4, crc: 248610909, first: 0.2704770183850807, sum: 2.132404258}
  findings[].effect.mean: {count: 4, crc: 248610909, first: 0.32374707413953097, sum: 2.771193654}
  findings[].no_effect: {count: 5, crc: 2573330677, first: 0.18285714285714286, sum: 0.3657142857}
  findings[].question: {count: 5, crc: 2014748068, first: mapping_transfers}
  findings[].sentence: {count: 5, crc: 392355675, first: 'Trained on the other corpora, a classifier names the right emotion in a new corpus 32% (27% to 38%) of the time on average, where guessing gives 18%.'}
  findings[].verdict: {count: 5, crc: 521566005, first: 'yes'}
  format: 1
  global_mapping[].emotion: {count: 42, crc: 1539093917, first: anger}
  global_mapping[].ess_bulk: {count: 42, crc: 2565578862, first: 3945.1759986267193, sum: 357701.8876}
  global_mapping[].high: {count: 42, crc: 2565578862, first: 2.3757365202903746, sum: 89.09043416}
  global_mapping[].low: {count: 42, crc: 2565578862, first: 1.0552321714162827, sum: -10.64371729}
  global_mapping[].mean: {count: 42, crc: 2565578862, first: 1.7632511497996748, sum: 40.26513003}
  global_mapping[].r_hat: {count: 42, crc: 2565578862, first: 0.9996268509205368, sum: 85.93002489}
  global_mapping[].sd: {count: 42, crc: 2565578862, first: 0.41544871860200266, sum: 31.44043673}
  global_mapping[].term: {count: 42, crc: 326655366, first: RC1}
  group_profiles[].by: {count: 674, crc: 2973622245, first: sex}
  group_profiles[].corpus: {count: 674, crc: 1006861821, first: ased}
  group_profiles[].emotion: {count: 674, crc: 2687765568, first: anger}
  group_profiles[].finest: {count: 674, crc: 199562112, first: 19, sum: 14179.0023}
  group_profiles[].group: {count: 674, crc: 4107441008, first: female}
  group_profiles[].high: {count: 674, crc: 199562112, first: 7.958418017550006, sum: 6426.038102}
  group_profiles[].low: {count: 674, crc: 199562112, first: 5.078250389759518, sum: -559.4335785}
  group_profiles[].mean: {count: 674, crc: 199562112, first: 6.518334203654762, sum: 2933.302262}
  group_profiles[].measure: {count: 674, crc: 3800271075, first: pitch}
  group_profiles[].speakers: {count: 674, crc: 199562112, first: 19, sum: 30053.63501}
  group_profiles[].suspect: {count: 674, crc: 954977538, first: false}
  headlines.corpora: 10
  headlines.global_contribution: 0.20369596001353646
  headlines.held_out_uar_base: 0.3496497431900621
  headlines.held_out_uar_svm: 0.341612044590046
  headlines.median_heterogeneity: 0.9484141446990505
  headlines.median_heterogeneity_with_speakers: 0.8580294125844937
  headlines.minutes: 962.90237295
  headlines.recordings: 21605
  headlines.shared_gain: null
  headlines.speakers: 266
  headlines.transfer: 0.32374707413953097
  headlines.transfer_chance: 0.18285714285714286
  headlines.transfer_with_own_baseline: 0.4073072217543487
  headlines.uar_base: 0.3979487601194487
  headlines.uar_big: 0.7606646093542286
  headlines.uar_culture: 0.4919122627979987
  headlines.variance_explained: 0.5461203645317718
  held_out_uar.*.confusion[][]: {count: 98, crc: 249561844, first: 1433, sum: 89204.74668}
  held_out_uar.*.folds[].c: {count: 8, crc: 1025324553, first: null, sum: 9.89188842}
  held_out_uar.*.folds[].confusion[][]: {count: 392, crc: 3031292454, first: 472, sum: 87743.39747}
  held_out_uar.*.folds[].obstacle: {count: 8, crc: 1514048820, first: null}
  held_out_uar.*.folds[].uar: {count: 8, crc: 3383013035, first: 0.338856873714206, sum: 5.83567983}
  held_out_uar.*.obstacle: {count: 2, crc: 139659188, first: null}
  held_out_uar.*.uar: {count: 2, crc: 3554496290, first: 0.3496497431900621, sum: 1.669980199}
  heterogeneity[].corpora: {count: 42, crc: 2565578862, first: 9, sum: 672.3684248}
  heterogeneity[].emotion: {count: 42, crc: 1539093917, first: anger}
  heterogeneity[].i_squared: {count: 42, crc: 2565578862, first: 0.9693520317512634, sum: 78.86494765}
  heterogeneity[].term: {count: 42, crc: 326655366, first: RC1}
  language_effect.high: 0.2728842075670435
  language_effect.low: -0.005702550035442853
  language_effect.mean: 0.07186040451312167
  libraries.arviz: 0.23.4
  libraries.numba: 0.65.1
  libraries.numpy: 2.4.6
  libraries.nutpie: 0.16.8
  libraries.opensmile: 2.6.0
  libraries.pandas: 3.1.2
  libraries.pymc: 5.28.5
  libraries.scikit-learn: 1.9.1
  listeners[].corpus: {count: 2, crc: 2103273933, first: crema-d}
  listeners[].figures.alpha.high: {count: 2, crc: 321954602, first: 0.2939559693450314, sum: 3.115426995}
  listeners[].figures.alpha.low: {count: 2, crc: 321954602, first: 0.26830856659559454, sum: 0.9262999774}
  listeners[].figures.alpha.mean: {count: 2, crc: 321954602, first: 0.28118247664300333, sum: 2.41503853}
  listeners[].figures.answers[]: {count: 11, crc: 1978914860, first: neutral}
  listeners[].figures.by_emotion[].above_chance: {count: 11, crc: 520414539, first: true}
  listeners[].figures.by_emotion[].chance: {count: 11, crc: 356452989, first: 0.16666666666666666, sum: 4.276365619}
  listeners[].figures.by_emotion[].emotion: {count: 11, crc: 1978914860, first: neutral}
  listeners[].figures.by_emotion[].hit_rate.high: {count: 11, crc: 356452989, first: 0.7754476350131997, sum: 16.08225594}
  listeners[].figures.by_emotion[].hit_rate.low: {count: 11, crc: 356452989, first: 0.7487200826404036, sum: 10.11162704}
  listeners[].figures.by_emotion[].hit_rate.mean: {count: 11, crc: 356452989, first: 0.7623423599569851, sum: 14.16767452}
  listeners[].figures.by_emotion[].listeners: {count: 11, crc: 356452989, first: 12, sum: 175.666525}
  listeners[].figures.by_emotion[].ratings: {count: 11, crc: 356452989, first: 10229, sum: 143642.2697}
  listeners[].figures.by_emotion[].recordings: {count: 11, crc: 356452989, first: 1086, sum: 16608.57136}
  listeners[].figures.by_emotion[].speakers: {count: 11, crc: 356452989, first: 91, sum: 1276.556111}
  listeners[].figures.by_emotion[].unbiased_chance: {count: 11, crc: 356452989, first: 0.06566972408007447, sum: 0.786983164}
  listeners[].figures.by_emotion[].unbiased_hit_rate.high: {count: 11, crc: 356452989, first: 0.20689676084773329, sum: 12.66443417}
  listeners[].figures.by_emotion[].unbiased_hit_rate.low: {count: 11, crc: 356452989, first: 0.1881472250140856, sum: 5.046351487}
  listeners[].figures.by_emotion[].unbiased_hit_rate.mean: {count: 11, crc: 356452989, first: 0.19738837609803664, sum: 9.672155075}
  listeners[].figures.confusion[].emotion: {count: 11, crc: 1978914860, first: neutral}
  listeners[].figures.confusion[].listeners: {count: 11, crc: 356452989, first: 12, sum: 175.666525}
  listeners[].figures.confusion[].ratings: {count: 11, crc: 356452989, first: 10229, sum: 143642.2697}
  listeners[].figures.confusion[].recordings: {count: 11, crc: 356452989, first: 1086, sum: 16608.57136}
  listeners[].figures.confusion[].shares[].high: {count: 61, crc: 1939178179, first: 0.7754476350131997, sum: 26.88453245}
  listeners[].figures.confusion[].shares[].low: {count: 61, crc: 1939178179, first: 0.7487200826404036, sum: 14.52071692}
  listeners[].figures.confusion[].shares[].mean: {count: 61, crc: 1939178179, first: 0.7623423599569851, sum: 19.14499456}
  listeners[].figures.confusion[].speakers: {count: 11, crc: 356452989, first: 91, sum: 1276.556111}
  listeners[].figures.fewest_people: {count: 2, crc: 321954602, first: 11, sum: 30.52441295}
  listeners[].figures.fleiss_kappa.high: {count: 2, crc: 321954602, first: 0.2904337637091374, sum: 3.114236657}
  listeners[].figures.fleiss_kappa.low: {count: 2, crc: 321954602, first: 0.26523580108162764, sum: 0.8906880224}
  listeners[].figures.fleiss_kappa.mean: {count: 2, crc: 321954602, first: 0.27788258231510365, sum: 2.407950205}
  listeners[].figures.in_group: {count: 2, crc: 3403421090, first: null}
  listeners[].figures.labels_follow_votes: {count: 2, crc: 3366016819, first: false}
  listeners[].figures.lens[].achievement.high: {count: 11, crc: 356452989, first: 0.47122813098298505, sum: 17.7580125}
  listeners[].figures.lens[].achievement.low: {count: 11, crc: 356452989, first: 0.41952863046509076, sum: 8.539943092}
  listeners[].figures.lens[].achievement.mean: {count: 11, crc: 356452989, first: 0.44575001469032416, sum: 15.94661688}
  listeners[].figures.lens[].cues[].gap.high: {count: 54, crc: 3815453220, first: 0.7694940494045153, sum: 16.20590994}
  listeners[].figures.lens[].cues[].gap.low: {count: 54, crc: 3815453220, first: 0.5889508860194315, sum: -13.38700043}
  listeners[].figures.lens[].cues[].gap.mean: {count: 54, crc: 3815453220, first: 0.6792224677119734, sum: 1.409454756}
  listeners[].figures.lens[].cues[].heard.correlation.high: {count: 54, crc: 3815453220, first: -0.41434808053515876, sum: 6.834674978}
  listeners[].figures.lens[].cues[].heard.correlation.low: {count: 54, crc: 3815453220, first: -0.47436749974738346, sum: -9.237824509}
  listeners[].figures.lens[].cues[].heard.correlation.mean: {count: 54, crc: 3815453220, first: -0.44485712767244706, sum: -1.174536698}
  listeners[].figures.lens[].cues[].heard.direction: {count: 54, crc: 3815453220, first: -1, sum: -1.55694365}
  listeners[].figures.lens[].cues[].heard.weight.high: {count: 54, crc: 3815453220, first: -0.1526045399256772, sum: 9.416968479}
  listeners[].figures.lens[].cues[].heard.weight.low: {count: 54, crc: 3815453220, first: -0.23308562014573933, sum: -11.44218103}
  listeners[].figures.lens[].cues[].heard.weight.mean: {count: 54, crc: 3815453220, first: -0.19284508003570827, sum: -1.012606277}
  listeners[].figures.lens[].cues[].meant.correlation.high: {count: 54, crc: 3815453220, first: -0.22718794438741793, sum: 6.561948278}
  listeners[].figures.lens[].cues[].meant.correlation.low: {count: 54, crc: 3815453220, first: -0.2770703517360441, sum: -8.742807442}
  listeners[].figures.lens[].cues[].meant.correlation.mean: {count: 54, crc: 3815453220, first: -0.25229675436516147, sum: -1.045917012}
  listeners[].figures.lens[].cues[].meant.direction: {count: 54, crc: 3815453220, first: -1, sum: -11.26790642}
  listeners[].figures.lens[].cues[].meant.weight.high: {count: 54, crc: 3815453220, first: -0.23386330453599555, sum: 9.309942761}
  listeners[].figures.lens[].cues[].meant.weight.low: {count: 54, crc: 3815453220, first: -0.31475857249718714, sum: -10.76218343}
  listeners[].figures.lens[].cues[].meant.weight.mean: {count: 54, crc: 3815453220, first: -0.27431093851659133, sum: -0.7261203349}
  listeners[].figures.lens[].cues[].measure: {count: 54, crc: 1727238449, first: pitch}
  listeners[].figures.lens[].cues[].parts: {count: 54, crc: 3815453220, first: 1, sum: 0.5466814623}
  listeners[].figures.lens[].cues_to_heard.high: {count: 11, crc: 356452989, first: 0.529489740248302, sum: 12.58361109}
  listeners[].figures.lens[].cues_to_heard.low: {count: 11, crc: 356452989, first: 0.4725478534982568, sum: 9.391589619}
  listeners[].figures.lens[].cues_to_heard.mean: {count: 11, crc: 356452989, first: 0.5014348317494227, sum: 11.072444}
  listeners[].figures.lens[].cues_to_meant.high: {count: 11, crc: 356452989, first: 0.283338391581085, sum: 11.87300578}
  listeners[].figures.lens[].cues_to_meant.low: {count: 11, crc: 356452989, first: 0.23097497267253053, sum: 8.673648565}
  listeners[].figures.lens[].cues_to_meant.mean: {count: 11, crc: 356452989, first: 0.2578573222241921, sum: 10.36100558}
  listeners[].figures.lens[].emotion: {count: 11, crc: 1978914860, first: neutral}
  listeners[].figures.lens[].listeners: {count: 11, crc: 356452989, first: 12, sum: 175.666525}
  listeners[].figures.lens[].match.high: {count: 11, crc: 356452989, first: 0.8794121591571036, sum: 21.66817974}
  listeners[].figures.lens[].match.low: {count: 11, crc: 356452989, first: 0.7849594667077422, sum: 19.26068892}
  listeners[].figures.lens[].match.mean: {count: 11, crc: 356452989, first: 0.835072228055433, sum: 20.90412488}
  listeners[].figures.lens[].ratings: {count: 11, crc: 356452989, first: 10229, sum: 142972.5922}
  listeners[].figures.lens[].recordings: {count: 11, crc: 356452989, first: 1086, sum: 16537.97752}
  listeners[].figures.lens[].speakers: {count: 11, crc: 356452989, first: 91, sum: 1276.556111}
  listeners[].figures.listeners: {count: 2, crc: 321954602, first: 12, sum: 32.52441295}
  listeners[].figures.listeners_needed[].high: {count: 8, crc: 1301468496, first: 7, sum: 739.3354093}
  listeners[].figures.listeners_needed[].low: {count: 8, crc: 1301468496, first: 6, sum: 218.7482956}
  listeners[].figures.listeners_needed[].mean: {count: 8, crc: 1301468496, first: 7, sum: 265.5747168}
  listeners[].figures.listeners_needed[].reliability: {count: 8, crc: 1301468496, first: 0.7, sum: 14.10137063}
  listeners[].figures.missing.in_group: {count: 2, crc: 223828807, first: 'The in-group advantage cannot be tested, since the votes do not name their listeners and the speakers are all of one culture. It needs speakers and named listeners from each of two cultures, who all hear both.'}
  listeners[].figures.missing.scales: For intensity, only each recording’s mean is known. How well listeners agree cannot be worked out without their single ratings.
  listeners[].figures.named: {count: 2, crc: 774700912, first: false}
  listeners[].figures.over[]: {count: 3, crc: 3632918020, first: speakers}
  listeners[].figures.overall.above_chance: {count: 2, crc: 926365866, first: true}
  listeners[].figures.overall.chance: {count: 2, crc: 321954602, first: 0.16666666666666666, sum: 0.9016275303}
  listeners[].figures.overall.hit_rate.high: {count: 2, crc: 321954602, first: 0.42241027243875884, sum: 3.545820722}
  listeners[].figures.overall.hit_rate.low: {count: 2, crc: 321954602, first: 0.39177651356543375, sum: 1.997553547}
  listeners[].figures.overall.hit_rate.mean: {count: 2, crc: 321954602, first: 0.40700299802410633, sum: 3.061925264}
  listeners[].figures.overall.listeners: {count: 2, crc: 321954602, first: 12, sum: 32.52441295}
  listeners[].figures.overall.ratings: {count: 2, crc: 321954602, first: 68492, sum: 142737.9787}
  listeners[].figures.overall.recordings: {count: 2, crc: 321954602, first: 7434, sum: 16785.99291}
  listeners[].figures.overall.speakers: {count: 2, crc: 321954602, first: 91, sum: 224.6220648}
  listeners[].figures.overall.unbiased_chance: {count: 2, crc: 321954602, first: 0.02685033937241134, sum: 0.1673595181}
  listeners[].figures.overall.unbiased_hit_rate.high: {count: 2, crc: 321954602, first: 0.19759041110831024, sum: 2.962885613}
  listeners[].figures.overall.unbiased_hit_rate.low: {count: 2, crc: 321954602, first: 0.1721820057146943, sum: 0.8917333792}
  listeners[].figures.overall.unbiased_hit_rate.mean: {count: 2, crc: 321954602, first: 0.1846138197847846, sum: 2.16547985}
  listeners[].figures.per_clip: {count: 2, crc: 321954602, first: 9.213344094700027, sum: 26.95110114}
  listeners[].figures.ratings: {count: 2, crc: 321954602, first: 68492, sum: 142737.9787}
  listeners[].figures.recordings: {count: 2, crc: 321954602, first: 7434, sum: 16785.99291}
  listeners[].figures.scales: empty list
  listeners[].figures.scales[].alpha.high: {count: 3, crc: 776521680, first: 0.7677872624287039, sum: 6.655879314}
  listeners[].figures.scales[].alpha.low: {count: 3, crc: 776521680, first: 0.6621757666716757, sum: 1.987074549}
  listeners[].figures.scales[].alpha.mean: {count: 3, crc: 776521680, first: 0.7191087022700287, sum: 5.194350934}
  listeners[].figures.scales[].icc_mean.high: {count: 3, crc: 776521680, first: 0.9109684523808871, sum: 7.339977211}
  listeners[].figures.scales[].icc_mean.low: {count: 3, crc: 776521680, first: 0.853327829039542, sum: 1.0277351}
  listeners[].figures.scales[].icc_mean.mean: {count: 3, crc: 776521680, first: 0.885919343545369, sum: 6.651336223}
  listeners[].figures.scales[].icc_single.high: {count: 3, crc: 776521680, first: 0.773276453581353, sum: 6.655506114}
  listeners[].figures.scales[].icc_single.low: {count: 3, crc: 776521680, first: 0.6597839425903795, sum: 2.07018755}
  listeners[].figures.scales[].icc_single.mean: {count: 3, crc: 776521680, first: 0.7213379335706382, sum: 5.209864966}
  listeners[].figures.scales[].listeners: {count: 3, crc: 776521680, first: 3, sum: 23.25230523}
  listeners[].figures.scales[].listeners_needed[].high: {count: 12, crc: 560581410, first: 2, sum: 127.7626483}
  listeners[].figures.scales[].listeners_needed[].low: {count: 12, crc: 1515247670, first: 1, sum: 50.88985891}
  listeners[].figures.scales[].listeners_needed[].mean: {count: 12, crc: 1515247670, first: 1, sum: 112.9382069}
  listeners[].figures.scales[].listeners_needed[].reliability: {count: 12, crc: 1515247670, first: 0.7, sum: 20.3840065}
  listeners[].figures.scales[].named: {count: 3, crc: 57068254, first: true}
  listeners[].figures.scales[].over[]: {count: 6, crc: 1176761779, first: speakers}
  listeners[].figures.scales[].per_clip: {count: 3, crc: 776521680, first: 3.0, sum: 23.25230523}
  listeners[].figures.scales[].ratings: {count: 3, crc: 776521680, first: 2025, sum: 15695.30603}
  listeners[].figures.scales[].recordings: {count: 3, crc: 776521680, first: 675, sum: 5231.768678}
  listeners[].figures.scales[].scale: {count: 3, crc: 2324407128, first: arousal}
  listeners[].figures.scales[].speakers: {count: 3, crc: 776521680, first: 15, sum: 116.2615262}
  listeners[].figures.speakers: {count: 2, crc: 321954602, first: 91, sum: 224.6220648}
  listeners[].figures.splits[].by: {count: 3, crc: 2819628344, first: sex}
  listeners[].figures.splits[].fewest_people: {count: 3, crc: 1467794950, first: 11, sum: 59.14260213}
  listeners[].figures.splits[].groups[].above_chance: {count: 7, crc: 3741692601, first: true}
  listeners[].figures.splits[].groups[].by_emotion[].above_chance: {count: 37, crc: 3570513958, first: true}
  listeners[].figures.splits[].groups[].by_emotion[].chance: {count: 37, crc: 278913275, first: 0.16666666666666666, sum: 13.08381334}
  listeners[].figures.splits[].groups[].by_emotion[].emotion: {count: 37, crc: 3654173868, first: neutral}
  listeners[].figures.splits[].groups[].by_emotion[].hit_rate.high: {count: 37, crc: 278913275, first: 0.7695967617841833, sum: 40.67188058}
  listeners[].figures.splits[].groups[].by_emotion[].hit_rate.low: {count: 37, crc: 278913275, first: 0.7326030064808521, sum: 26.26397616}
  listeners[].figures.splits[].groups[].by_emotion[].hit_rate.mean: {count: 37, crc: 278913275, first: 0.7515605493133583, sum: 35.29598085}
  listeners[].figures.splits[].groups[].by_emotion[].listeners: {count: 37, crc: 278913275, first: 12, sum: 669.9385862}
  listeners[].figures.splits[].groups[].by_emotion[].ratings: {count: 37, crc: 278913275, first: 4806, sum: 169218.7208}
  listeners[].figures.splits[].groups[].by_emotion[].recordings: {count: 37, crc: 278913275, first: 511, sum: 19219.93239}
  listeners[].figures.splits[].groups[].by_emotion[].speakers: {count: 37, crc: 278913275, first: 43, sum: 4014.048143}
  listeners[].figures.splits[].groups[].by_emotion[].unbiased_chance: {count: 37, crc: 278913275, first: 0.06089063372631179, sum: 2.125807986}
  listeners[].figures.splits[].groups[].by_emotion[].unbiased_hit_rate.high: {count: 37, crc: 278913275, first: 0.21957324705096273, sum: 29.8844546}
  listeners[].figures.splits[].groups[].by_emotion[].unbiased_hit_rate.low: {count: 37, crc: 278913275, first: 0.19196663411882953, sum: 13.25640196}
  listeners[].figures.splits[].groups[].by_emotion[].unbiased_hit_rate.mean: {count: 37, crc: 278913275, first: 0.20549861499771765, sum: 22.97476426}
  listeners[].figures.splits[].groups[].chance: {count: 7, crc: 3482612297, first: 0.16666666666666666, sum: 2.408179699}
  listeners[].figures.splits[].groups[].group: {count: 7, crc: 1907218531, first: female}
  listeners[].figures.splits[].groups[].hit_rate.high: {count: 7, crc: 3482612297, first: 0.4505449926165775, sum: 6.725101502}
  listeners[].figures.splits[].groups[].hit_rate.low: {count: 7, crc: 3482612297, first: 0.41085469357473764, sum: 4.952720488}
  listeners[].figures.splits[].groups[].hit_rate.mean: {count: 7, crc: 3482612297, first: 0.4305883523622615, sum: 6.074095214}
  listeners[].figures.splits[].groups[].listeners: {count: 7, crc: 3482612297, first: 12, sum: 141.9060118}
  listeners[].figures.splits[].groups[].ratings: {count: 7, crc: 3482612297, first: 32290, sum: 196660.9092}
  listeners[].figures.splits[].groups[].recordings: {count: 7, crc: 3482612297, first: 3506, sum: 21892.50842}
  listeners[].figures.splits[].groups[].speakers: {count: 7, crc: 3482612297, first: 43, sum: 814.8027553}
  listeners[].figures.splits[].groups[].unbiased_chance: {count: 7, crc: 3482612297, first: 0.026928793024068965, sum: 0.3814226455}
  listeners[].figures.splits[].groups[].unbiased_hit_rate.high: {count: 7, crc: 3482612297, first: 0.22349472551646365, sum: 4.663444133}
  listeners[].figures.splits[].groups[].unbiased_hit_rate.low: {count: 7, crc: 3482612297, first: 0.19036742663147047, sum: 2.459527972}
  listeners[].figures.splits[].groups[].unbiased_hit_rate.mean: {count: 7, crc: 3482612297, first: 0.20654366915819966, sum: 3.76383982}
  listeners[].labels_are_perceived: {count: 2, crc: 3366016819, first: false}
  listeners[].name: {count: 2, crc: 2618640437, first: CREMA-D}
  listeners[].simulated: {count: 2, crc: 3366016819, first: false}
  listeners[].withheld: {count: 2, crc: 3366016819, first: false}
  models.*.calibration[].accuracy: {count: 63, crc: 280571689, first: 0.13245033112582782, sum: 69.56023276}
  models.*.calibration[].confidence: {count: 63, crc: 280571689, first: 0.1909639596544354, sum: 70.11066176}
  models.*.calibration[].recordings: {count: 63, crc: 280571689, first: 151, sum: 358344.0809}
  models.*.chains: {count: 8, crc: 1159291710, first: 4, sum: 66.214931}
  models.*.checks[].ess_bulk: {count: 41, crc: 2454812329, first: 1367.9871482454325, sum: 63568.00033}
  models.*.checks[].ess_tail: {count: 41, crc: 2454812329, first: 1280.9829808671236, sum: 51427.87958}
  models.*.checks[].family: {count: 41, crc: 2726119824, first: global coefficients}
  models.*.checks[].limits.ess_bulk: {count: 41, crc: 2454812329, first: 400, sum: 12968.96978}
  models.*.checks[].limits.ess_tail: {count: 41, crc: 2454812329, first: 0, sum: 6863.438261}
  models.*.checks[].limits.r_hat: {count: 41, crc: 2454812329, first: 1.01, sum: 87.48256883}
  models.*.checks[].r_hat: {count: 41, crc: 2454812329, first: 1.0054946200962172, sum: 85.08016514}
  models.*.coding: {count: 8, crc: 3013819530, first: empty dict}
  models.*.confusion[][]: {count: 392, crc: 3003711958, first: 1603, sum: 345583.0487}
  models.*.converged: {count: 8, crc: 1000926408, first: true}
  models.*.cpu_seconds: {count: 8, crc: 1159291710, first: 6.5259465469999896, sum: 779.396898}
  models.*.divergences: {count: 8, crc: 1159291710, first: 0, sum: 24.63830791}
  models.*.draws: {count: 8, crc: 1159291710, first: 2000, sum: 40169.25786}
  models.*.emotions[]: {count: 56, crc: 2878746497, first: neutral}
  models.*.gradient_evaluations: {count: 8, crc: 1159291710, first: 33914, sum: 1602212.64}
  models.*.groups.corpus: {count: 8, crc: 1159291710, first: 10, sum: 165.5373275}
  models.*.groups.country: {count: 1, crc: 1215248759, first: 9, sum: 18.0}
  models.*.groups.culture: {count: 3, crc: 961442575, first: 10, sum: 77.50768412}
  models.*.groups.language: {count: 1, crc: 3106256326, first: 8, sum: 16.0}
  models.*.groups.sentence: {count: 1, crc: 2711173091, first: 369, sum: 738.0}
  models.*.groups.sex: {count: 2, crc: 969252371, first: 2, sum: 9.68294197}
  models.*.groups.speaker: {count: 2, crc: 969252371, first: 266, sum: 1287.831282}
  models.*.loo: {count: 8, crc: 1159291710, first: 63554.5180853862, sum: 848633.2714}
  models.*.loo_se: {count: 8, crc: 1159291710, first: 207.96674281605968, sum: 3855.665245}
  models.*.model: {count: 8, crc: 2529040365, first: base}
  models.*.p_waic: {count: 8, crc: 1159291710, first: 91.53093641045405, sum: 22668.46056}
  models.*.parameters.*.ess_bulk: {count: 870, crc: 1194782176, first: 3352.1681317352945, sum: 3407348.779}
  models.*.parameters.*.high: {count: 870, crc: 1194782176, first: 0.20688229307532235, sum: 2645.568223}
  models.*.parameters.*.low: {count: 870, crc: 1194782176, first: -1.7109882020950318, sum: 482.4681897}
  models.*.parameters.*.mean: {count: 870, crc: 1194782176, first: -0.7400356803603354, sum: 1503.036856}
  models.*.parameters.*.r_hat: {count: 870, crc: 1194782176, first: 1.0013134511672748, sum: 1746.606286}
  models.*.parameters.*.sd: {count: 870, crc: 1194782176, first: 0.5941651662955613, sum: 688.5421405}
  models.*.predictive_checks[].count: {count: 32, crc: 1604131401, first: 57, sum: 167265.1519}
  models.*.predictive_checks[].inside: {count: 32, crc: 1604131401, first: 57, sum: 121187.8553}
  models.*.predictive_checks[].statistic: {count: 32, crc: 2551733597, first: counts_by_corpus}
  models.*.same_as: {count: 8, crc: 389201188, first: null}
  models.*.seconds: {count: 8, crc: 1159291710, first: 4.3618595719999576, sum: 637.5375822}
  models.*.target_acceptance: {count: 8, crc: 1159291710, first: 0.8, sum: 13.2429862}
  models.*.uar: {count: 8, crc: 1159291710, first: 0.3979487601194487, sum: 8.916245693}
  models.*.unreliable_loo: {count: 8, crc: 1159291710, first: 0, sum: 3330.405813}
  models.*.waic: {count: 8, crc: 1159291710, first: 63554.16334150161, sum: 847065.3968}
  models.*.waic_se: {count: 8, crc: 1159291710, first: 207.96543303957748, sum: 3847.129401}
  own_baseline.cultures_of_one_laboratory[]: {count: 7, crc: 3931250575, first: BD-bn}
  own_baseline.findings[].effect: {count: 1, crc: 644197709, first: null}
  own_baseline.findings[].effect.high: {count: 4, crc: 248610909, first: 0.492871177400114, sum: 4.038710362}
  own_baseline.findings[].effect.low: {count: 4, crc: 248610909, first: 0.3217432661085834, sum: 2.234936753}
  own_baseline.findings[].effect.mean: {count: 4, crc: 248610909, first: 0.4073072217543487, sum: 2.938313949}
  own_baseline.findings[].no_effect: {count: 5, crc: 2573330677, first: 0.18285714285714286, sum: 0.3657142857}
  own_baseline.findings[].question: {count: 5, crc: 2014748068, first: mapping_transfers}
  own_baseline.findings[].sentence: {count: 5, crc: 1962564644, first: 'Trained on the other corpora, a classifier names the right emotion in a new corpus 41% (32% to 49%) of the time on average, where guessing gives 18%.'}
  own_baseline.findings[].verdict: {count: 5, crc: 521566005, first: 'yes'}
  own_baseline.language_effect.high: 0.2728842075670435
  own_baseline.language_effect.low: -0.005702550035442853
  own_baseline.language_effect.mean: 0.07186040451312167
  own_baseline.recall_by_corpus[].chance: {count: 10, crc: 3035294026, first: 0.2, sum: 3.914171674}
  own_baseline.recall_by_corpus[].corpus: {count: 10, crc: 1098270243, first: ased}
  own_baseline.recall_by_corpus[].recall: {count: 10, crc: 3035294026, first: 0.2540546039942298, sum: 8.751673475}
  own_baseline.recordings: 21597
  own_baseline.shared_gain: null
  own_baseline.speakers: 264
  pool.by_culture[].corpora: {count: 10, crc: 3035294026, first: 1, sum: 24.79668047}
  pool.by_culture[].culture: {count: 10, crc: 3867963062, first: BD-bn}
  pool.by_culture[].cultures[]: {count: 10, crc: 3310758121, first: BD-bn}
  pool.by_culture[].emotions.anger: {count: 9, crc: 4142984017, first: 303, sum: 9313.343941}
  pool.by_culture[].emotions.disgust: {count: 5, crc: 62349299, first: 592, sum: 3230.920932}
  pool.by_culture[].emotions.fear: {count: 6, crc: 2544675989, first: 592, sum: 5237.790556}
  pool.by_culture[].emotions.happiness: {count: 10, crc: 3035294026, first: 303, sum: 8850.06807}
  pool.by_culture[].emotions.neutral: {count: 10, crc: 3035294026, first: 238, sum: 8242.57879}
  pool.by_culture[].emotions.sadness: {count: 9, crc: 4142984017, first: 303, sum: 9099.575946}
  pool.by_culture[].emotions.surprise: {count: 5, crc: 3016702634, first: 302, sum: 3472.26188}
  pool.by_culture[].minutes: {count: 10, crc: 3035294026, first: 81.41210625000001, sum: 2293.178399}
  pool.by_culture[].recordings: {count: 10, crc: 3035294026, first: 1449, sum: 52373.6933}
  pool.by_culture[].speakers: {count: 10, crc: 3035294026, first: 34, sum: 565.2310832}
  pool.centred: false
  pool.confounded: empty list
  pool.corpora[].cultures[]: {count: 11, crc: 1080970137, first: ET-am}
  pool.corpora[].emotions.anger: {count: 9, crc: 4142984017, first: 473, sum: 9020.670926}
  pool.corpora[].emotions.disgust: {count: 6, crc: 1221002556, first: 1258, sum: 3671.770763}
  pool.corpora[].emotions.fear: {count: 7, crc: 192166985, first: 497, sum: 6772.170102}
  pool.corpora[].emotions.happiness: {count: 10, crc: 3035294026, first: 477, sum: 9543.298539}
  pool.corpora[].emotions.neutral: {count: 10, crc: 3035294026, first: 507, sum: 8778.760619}
  pool.corpora[].emotions.sadness: {count: 9, crc: 4142984017, first: 459, sum: 8827.641715}
  pool.corpora[].emotions.surprise: {count: 6, crc: 3301152670, first: 302, sum: 3104.774905}
  pool.corpora[].laboratory: {count: 10, crc: 3619445980, first: ''}
  pool.corpora[].left_out: {count: 3, crc: 3267307820, first: empty dict}
  pool.corpora[].left_out.emotion not modelled: {count: 4, crc: 4223063799, first: 81, sum: 1131.25147}
  pool.corpora[].left_out.no voiced sound: {count: 3, crc: 2009240386, first: 5, sum: 126.7037897}
  pool.corpora[].minutes: {count: 10, crc: 3035294026, first: 123.19333333333334, sum: 2467.932158}
  pool.corpora[].name: {count: 10, crc: 2863326252, first: ASED}
  pool.corpora[].override_reason: {count: 10, crc: 3619445980, first: ''}
  pool.corpora[].own_devices: {count: 10, crc: 3804642279, first: false}
  pool.corpora[].protocol: {count: 10, crc: 3619445980, first: ''}
  pool.corpora[].recordings: {count: 10, crc: 3035294026, first: 2413, sum: 55513.43838}
  pool.corpora[].simulated: {count: 10, crc: 3804642279, first: false}
  pool.corpora[].slug: {count: 10, crc: 1098270243, first: ased}
  pool.corpora[].speakers: {count: 10, crc: 3035294026, first: 65, sum: 655.3492556}
  pool.corpora[].synthetic: {count: 10, crc: 3804642279, first: false}
  pool.corpora[].version: {count: 10, crc: 2627477088, first: null}
  pool.cultures[]: {count: 10, crc: 3867963062, first: BD-bn}
  pool.emotions.anger: 3732
  pool.emotions.disgust: 2039
  pool.emotions.fear: 3243
  pool.emotions.happiness: 3739
  pool.emotions.neutral: 3494
  pool.emotions.sadness: 3651
  pool.emotions.surprise: 1707
  pool.ineligible: empty list
  pool.minutes: 962.90237295
  pool.recordings: 21605
  pool.speakers: 266
  pool.twins: empty dict
  pool.units: empty dict
  pool.without: empty list
  profiles[].corpus: {count: 264, crc: 1531956733, first: ased}
  profiles[].emotion: {count: 264, crc: 578285712, first: anger}
  profiles[].high: {count: 264, crc: 3957165042, first: 9.679361708286306, sum: 2915.817001}
  profiles[].low: {count: 264, crc: 3957165042, first: 7.561479541200595, sum: -647.8575906}
  profiles[].mean: {count: 264, crc: 3957165042, first: 8.620420624743451, sum: 1133.979705}
  profiles[].measure: {count: 264, crc: 2745318690, first: pitch}
  profiles[].speakers: {count: 264, crc: 3957165042, first: 50, sum: 11469.5523}
  profiles[].suspect: {count: 264, crc: 931442149, first: false}
  recall_by_corpus[].chance: {count: 10, crc: 3035294026, first: 0.2, sum: 3.914171674}
  recall_by_corpus[].corpus: {count: 10, crc: 1098270243, first: ased}
  recall_by_corpus[].recall: {count: 10, crc: 3035294026, first: 0.27413306618211325, sum: 6.990030728}
  recognition[].by_corpus.ased: {count: 4, crc: 248610909, first: 0.41784945868268614, sum: 3.578109349}
  recognition[].by_corpus.banglaser: {count: 4, crc: 248610909, first: 0.4546788041818262, sum: 4.133117066}
  recognition[].by_corpus.crema-d: {count: 4, crc: 248610909, first: 0.38031161352020454, sum: 3.263470368}
  recognition[].by_corpus.emo-db: {count: 4, crc: 248610909, first: 0.36675807788937237, sum: 2.772028286}
  recognition[].by_corpus.emotale: {count: 4, crc: 248610909, first: 0.48888888888888893, sum: 4.352565738}
  recognition[].by_corpus.emovo: {count: 4, crc: 248610909, first: 0.2766471560707739, sum: 2.83924069}
  recognition[].by_corpus.indowavesentiment: {count: 4, crc: 248610909, first: 0.25, sum: 2.823835335}
  recognition[].by_corpus.nemo: {count: 4, crc: 248610909, first: 0.3382787640365961, sum: 3.203903141}
  recognition[].by_corpus.ravdess: {count: 4, crc: 248610909, first: 0.3447044066317626, sum: 2.769795239}
  recognition[].by_corpus.tess: {count: 4, crc: 248610909, first: 0.2557142857142857, sum: 2.598837601}
  recognition[].calibration: {count: 2, crc: 926628973, first: null}
  recognition[].calibration[].accuracy: {count: 18, crc: 3024532474, first: 0.23809523809523808, sum: 14.39546233}
  recognition[].calibration[].confidence: {count: 18, crc: 3024532474, first: 0.1922251451389473, sum: 20.29156919}
  recognition[].calibration[].recordings: {count: 18, crc: 3024532474, first: 105, sum: 87590.92519}
  recognition[].chance: {count: 4, crc: 248610909, first: 0.18285714285714286, sum: 1.808802454}
  recognition[].classifier: {count: 4, crc: 1775989928, first: base}
  recognition[].obstacle: {count: 4, crc: 1605335721, first: null}
  recognition[].over_svm: {count: 2, crc: 926628973, first: null}
  recognition[].over_svm.high: {count: 2, crc: 38652243, first: 0.011541203518018121, sum: 0.06949008857}
  recognition[].over_svm.low: {count: 2, crc: 38652243, first: -0.011711540033316124, sum: -0.05859587527}
  recognition[].over_svm.mean: {count: 2, crc: 38652243, first: -8.51682576490015e-05, sum: 0.005447106651}
  recognition[].uar.high: {count: 4, crc: 248610909, first: 0.3809086751854366, sum: 3.446857319}
  recognition[].uar.low: {count: 4, crc: 248610909, first: 0.3338576159378427, sum: 3.020123244}
  recognition[].uar.mean: {count: 4, crc: 248610909, first: 0.35738314556163964, sum: 3.233490281}
  recognition[].unseen: {count: 4, crc: 611673801, first: speaker}
  seed: 2023
  shared_gain: null
  specification.baseline: base
  specification.controls: true
  specification.distances: empty dict
  specification.draws: null
  specification.emotions[]: {count: 6, crc: 1429973899, first: anger}
  specification.factors: 7
  specification.features: empty list
  specification.fixed_factors: null
  specification.generalisability: big
  specification.held_out[]: {count: 2, crc: 2939454660, first: base}
  specification.models[].formula: {count: 8, crc: 3646632263, first: emotion ~ 0 + Intercept + (1 | corpus)}
  specification.models[].name: {count: 8, crc: 1488041220, first: 'null'}
  specification.normalisation: none
  specification.pivot: neutral
  specification.prior_scale: 1.0
  specification.reliability: corpus
  specification.seed: 2023
  specification.selection.corpora[]: {count: 10, crc: 1098270243, first: ased}
  specification.selection.country: empty list
  specification.selection.emotion: empty list
  specification.selection.intensity: empty list
  specification.selection.language: empty list
  specification.selection.max_duration: null
  specification.selection.min_duration: null
  specification.selection.sex: empty list
  specification.selection.speaker: empty list
  specification.selection.without: empty list
  terms: null
  unfitted: empty dict
  unusual_corpora[].corpus: {count: 5, crc: 2085249677, first: ased}
  unusual_corpora[].emotion: {count: 5, crc: 3132356464, first: sadness}
  unusual_corpora[].measure: {count: 5, crc: 1412380004, first: pitch}
  unusual_corpora[].shift: {count: 5, crc: 3018396236, first: 15.177816292058132, sum: 63.19734548}
  variability[].emotion: {count: 126, crc: 1357704237, first: anger}
  variability[].groups: {count: 126, crc: 1311205497, first: 2, sum: 16747.97646}
  variability[].high: {count: 126, crc: 1311205497, first: 0.7460866022109984, sum: 356.9058724}
  variability[].level: {count: 126, crc: 1359190023, first: sex}
  variability[].low: {count: 126, crc: 1311205497, first: 0.09219018500298262, sum: 196.0853452}
  variability[].mean: {count: 126, crc: 1311205497, first: 0.4194103685268783, sum: 271.6701993}
  variability[].sd: {count: 126, crc: 1311205497, first: 0.20184526967748154, sum: 50.96947039}
  variability[].term: {count: 126, crc: 984672287, first: RC1}
