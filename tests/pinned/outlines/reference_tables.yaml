audit.csv:
  '[].bandwidth': {count: 10, crc: 3035294026, first: 7843.75, sum: 172677.6925}
  '[].clipped': {count: 10, crc: 3035294026, first: 0.0, sum: 0.03571440544}
  '[].corpus': {count: 10, crc: 1098270243, first: ased}
  '[].floor': {count: 10, crc: 3035294026, first: -101.100815, sum: -1588.670933}
  '[].in_models': {count: 10, crc: 2856157902, first: true}
  '[].kind': {count: 10, crc: 1092639930, first: padded}
  '[].level': {count: 10, crc: 3035294026, first: -24.159933, sum: -616.4369317}
  '[].message': {count: 10, crc: 2265883469, first: 'In most clips, silence at the ends is 25% of the duration or more. The features of rhythm in the paper’s models count it, though the tempo does not.'}
  '[].peak': {count: 10, crc: 3035294026, first: -8.06025, sum: -223.9258969}
  '[].silent_ends': {count: 10, crc: 3035294026, first: 0.43448275, sum: 6.659055454}
  '[].speech': {count: 10, crc: 3035294026, first: -21.228653, sum: -567.0212743}
calibration.csv:
  '[].accuracy': {count: 81, crc: 923237304, first: 0.132450331125828, sum: 83.87427868}
  '[].classifier': {count: 81, crc: 1563267578, first: base}
  '[].confidence': {count: 81, crc: 923237304, first: 0.190963959654435, sum: 90.07315121}
  '[].recordings': {count: 81, crc: 923237304, first: 151, sum: 459961.1573}
  '[].test': {count: 81, crc: 2905035967, first: known speakers}
comparison.csv:
  '[].in_sample_uar': {count: 8, crc: 4002741823, first: 0.158237245411406, sum: 8.394683859}
  '[].loo': {count: 8, crc: 4002741823, first: 76781.19822960583, sum: 889375.2984}
  '[].loo_difference': {count: 8, crc: 4002741823, first: 42684.55834233419, sum: 324948.6341}
  '[].loo_difference_se': {count: 8, crc: 4002741823, first: 274.4424154589454, sum: 3299.618759}
  '[].loo_se': {count: 8, crc: 4002741823, first: 43.50320436349078, sum: 3726.217574}
  '[].model': {count: 8, crc: 2539951513, first: null model}
  '[].waic': {count: 8, crc: 4002741823, first: 76781.01917252084, sum: 888128.2508}
  '[].waic_difference': {count: 8, crc: 4002741823, first: 42961.86802114724, sum: 328295.0608}
  '[].waic_difference_se': {count: 8, crc: 4002741823, first: 273.0689183529063, sum: 3290.571723}
  '[].waic_gain': {count: 8, crc: 4002741823, first: -13226.85583101922, sum: 163930.3843}
  '[].waic_gain_se': {count: 8, crc: 4002741823, first: 206.21409248076523, sum: 2936.737513}
  '[].waic_se': {count: 8, crc: 4002741823, first: 43.50319520895804, sum: 3719.684615}
components.csv:
  '[].emotion': {count: 36, crc: 3716231985, first: anger}
  '[].measure': {count: 36, crc: 3130969635, first: pitch}
  '[].new_speaker_high': {count: 36, crc: 203431578, first: 14.22276055126577, sum: 510.7035908}
  '[].new_speaker_low': {count: 36, crc: 203431578, first: -0.691785236197549, sum: -214.3215844}
  '[].new_speaker_mean': {count: 36, crc: 203431578, first: 6.712407593171157, sum: 147.2313281}
  '[].sd_corpus_high': {count: 36, crc: 203431578, first: 5.560588107604644, sum: 281.7852714}
  '[].sd_corpus_low': {count: 36, crc: 203431578, first: 1.680827036383162, sum: 63.37096875}
  '[].sd_corpus_mean': {count: 36, crc: 203431578, first: 3.07627536229858, sum: 137.5169695}
  '[].sd_speaker_high': {count: 36, crc: 203431578, first: 3.413965989063167, sum: 174.1882431}
  '[].sd_speaker_low': {count: 36, crc: 203431578, first: 2.741450381061926, sum: 131.2074143}
  '[].sd_speaker_mean': {count: 36, crc: 203431578, first: 3.059299246669606, sum: 151.5404026}
  '[].sd_take_high': {count: 36, crc: 203431578, first: 2.978117364597726, sum: 172.2061206}
  '[].sd_take_low': {count: 36, crc: 203431578, first: 2.841837100961624, sum: 163.2044665}
  '[].sd_take_mean': {count: 36, crc: 203431578, first: 2.908414303408776, sum: 167.6323013}
  '[].share_agreeing': {count: 36, crc: 203431578, first: 0.992546706289353, sum: 55.50353577}
  '[].shift_high': {count: 36, crc: 203431578, first: 8.962730491599954, sum: 265.6031669}
  '[].shift_low': {count: 36, crc: 203431578, first: 4.510279647962542, sum: 30.10578833}
  '[].shift_mean': {count: 36, crc: 203431578, first: 6.712407593171157, sum: 147.2313281}
  '[].unit': {count: 36, crc: 2203000789, first: semitones}
  '[].without': {count: 36, crc: 3093902488, first: null}
confusion.csv:
  '[].classifier': {count: 490, crc: 2750080584, first: null model}
  '[].count': {count: 490, crc: 285234779, first: 1316, sum: 428880.2024}
  '[].intended': {count: 490, crc: 2356744915, first: neutral}
  '[].predicted': {count: 490, crc: 2850597939, first: neutral}
  '[].test': {count: 490, crc: 2248589151, first: in_sample}
contribution.csv:
  '[].emotion': {count: 30, crc: 4275343390, first: anger}
  '[].high': {count: 30, crc: 34240462, first: 0.248280911274091, sum: 15.82383151}
  '[].intercept': {count: 30, crc: 34240462, first: 0.021575695583355, sum: 3.56517991}
  '[].level': {count: 30, crc: 3916514688, first: global}
  '[].low': {count: 30, crc: 34240462, first: 0.110024406719257, sum: 8.477739451}
  '[].mean': {count: 30, crc: 34240462, first: 0.180633597856675, sum: 12.07588133}
  '[].recordings': {count: 30, crc: 34240462, first: 3789, sum: 181917.5475}
  '[].sd': {count: 30, crc: 34240462, first: 0.043564167543103, sum: 2.300172017}
  '[].slopes': {count: 30, crc: 34240462, first: 0.15905790227332, sum: 8.510701419}
controls.csv:
  '[].control': {count: 60, crc: 300724966, first: dealt}
  '[].model': {count: 60, crc: 3732652311, first: base}
  '[].name': {count: 60, crc: 939227364, first: clear_slopes}
  '[].value': {count: 60, crc: 2809464860, first: 0.976190476190476, sum: 1244494.943}
corpus_deviations.csv:
  '[].corpus': {count: 329, crc: 2520428491, first: ased}
  '[].emotion': {count: 329, crc: 4051403522, first: anger}
  '[].high': {count: 329, crc: 3544884813, first: -0.197800852581859, sum: 540.0648561}
  '[].low': {count: 329, crc: 3544884813, first: -1.53542142033577, sum: -397.1835179}
  '[].mean': {count: 329, crc: 3544884813, first: -0.903687518818944, sum: 66.05748208}
  '[].of_model': {count: 329, crc: 3484937318, first: 'corpus, without a speaker level (the paper’s way)'}
  '[].sd': {count: 329, crc: 3544884813, first: 0.42394758265675, sum: 294.8107883}
  '[].term': {count: 329, crc: 1489759004, first: RC1}
corpus_mappings.csv:
  '[].corpus': {count: 329, crc: 2520428491, first: ased}
  '[].emotion': {count: 329, crc: 4051403522, first: anger}
  '[].high': {count: 329, crc: 3544884813, first: 1.013885332942009, sum: 631.889968}
  '[].low': {count: 329, crc: 3544884813, first: 0.708566123843193, sum: 89.13249478}
  '[].mean': {count: 329, crc: 3544884813, first: 0.859563631042838, sum: 360.3154679}
  '[].of_model': {count: 329, crc: 3484937318, first: 'corpus, without a speaker level (the paper’s way)'}
  '[].sd': {count: 329, crc: 3544884813, first: 0.09652046627327, sum: 170.1395406}
  '[].term': {count: 329, crc: 1489759004, first: RC1}
correlation.csv:
  '[].correlation': {count: 144, crc: 1526854624, first: 1.000000021480574, sum: 86.90573435}
  '[].emotion': {count: 144, crc: 1917108365, first: anger}
  '[].level': {count: 144, crc: 43711528, first: global}
  '[].other': {count: 144, crc: 3693251057, first: anger}
  '[].pairs': {count: 144, crc: 1526854624, first: 1, sum: 2667810.729}
cues.csv:
  '[].emotion': {count: 126, crc: 2395576652, first: anger}
  '[].high': {count: 126, crc: 1311205497, first: 8.962730491599954, sum: 578.5045847}
  '[].low': {count: 126, crc: 1311205497, first: 4.510279647962542, sum: -376.9045499}
  '[].mean': {count: 126, crc: 1311205497, first: 6.712407593171157, sum: 100.0903369}
  '[].measure': {count: 126, crc: 1612425861, first: pitch}
  '[].other': {count: 126, crc: 4013797901, first: neutral}
  '[].share_agreeing': {count: 126, crc: 1311205497, first: 0.992555077330077, sum: 192.7335499}
  '[].unit': {count: 126, crc: 4094027204, first: semitones}
culture_distances.csv:
  '[].culture': {count: 45, crc: 1838099457, first: BD-bn}
  '[].distance': {count: 45, crc: 437116560, first: 2.764840126037598, sum: 239.5094717}
  '[].other': {count: 45, crc: 2023668665, first: CA-en}
departures.csv:
  '[].corpus': {count: 329, crc: 2520428491, first: ased}
  '[].emotion': {count: 329, crc: 4051403522, first: anger}
  '[].high': {count: 329, crc: 3544884813, first: 2.382237960100173, sum: 1286.981368}
  '[].low': {count: 329, crc: 3544884813, first: -0.322403479069471, sum: -419.3024011}
  '[].mean': {count: 329, crc: 3544884813, first: 1.00431502508762, sum: 428.0144938}
  '[].of_model': {count: 329, crc: 2949896250, first: 'corpus, with a speaker level'}
  '[].sd': {count: 329, crc: 3544884813, first: 0.848144012768238, sum: 536.0512895}
  '[].term': {count: 329, crc: 1489759004, first: RC1}
diagnostics.csv:
  '[].divergences': {count: 41, crc: 1986455604, first: 0, sum: 136.5569043}
  '[].draws': {count: 41, crc: 1986455604, first: 2000, sum: 188822.1251}
  '[].ess_bulk': {count: 41, crc: 1986455604, first: 2458.5326337906213, sum: 60380.78838}
  '[].ess_tail': {count: 41, crc: 1986455604, first: 1387.5600397116439, sum: 49159.22183}
  '[].family': {count: 41, crc: 924115565, first: global coefficients}
  '[].model': {count: 41, crc: 1706841607, first: null model}
  '[].r_hat': {count: 41, crc: 1986455604, first: 1.006203941480444, sum: 85.03918806}
eigenvalues.csv:
  '[].component': {count: 88, crc: 2961650136, first: 1, sum: 7749.972868}
  '[].eigenvalue': {count: 88, crc: 2961650136, first: 17.415659847822305, sum: 188.0116881}
emotion_pairs.csv:
  '[].accuracy_high': {count: 21, crc: 1145791760, first: 1.0, sum: 41.87485516}
  '[].accuracy_low': {count: 21, crc: 1145791760, first: 0.867644159664813, sum: 30.13492519}
  '[].accuracy_mean': {count: 21, crc: 1145791760, first: 0.950554902093791, sum: 36.82143795}
  '[].corpora': {count: 21, crc: 1145791760, first: 9, sum: 288.5954357}
  '[].emotion': {count: 21, crc: 1138751481, first: anger}
  '[].other': {count: 21, crc: 1485395720, first: neutral}
  '[].verdict': {count: 21, crc: 792394935, first: 'yes'}
factors.csv:
  '[].corpus_share': {count: 7, crc: 3721061943, first: 0.133228762860096, sum: 4.601657124}
  '[].key': {count: 7, crc: 2878370054, first: RC1}
  '[].name': {count: 7, crc: 1924217451, first: voice quality}
  '[].variance_explained': {count: 7, crc: 3721061943, first: 0.083394726020142, sum: 1.132391948}
findings.csv:
  '[].baseline': {count: 10, crc: 2318224439, first: none}
  '[].high': {count: 10, crc: 4200622097, first: 0.377017129893981, sum: 6.329786544}
  '[].low': {count: 10, crc: 4200622097, first: 0.270477018385081, sum: 3.502983696}
  '[].mean': {count: 10, crc: 4200622097, first: 0.323747074139531, sum: 4.595163082}
  '[].no_effect': {count: 10, crc: 4200622097, first: 0.182857142857143, sum: 0.5930418294}
  '[].question': {count: 10, crc: 3817972509, first: mapping_transfers}
  '[].sentence': {count: 10, crc: 2688424504, first: 'Trained on the other corpora, a classifier names the right emotion in a new corpus 32% (27% to 38%) of the time on average, where guessing gives 18%.'}
  '[].verdict': {count: 10, crc: 617613035, first: 'yes'}
group_profiles.csv:
  '[].by': {count: 674, crc: 2973622245, first: sex}
  '[].corpus': {count: 674, crc: 1006861821, first: ased}
  '[].emotion': {count: 674, crc: 2687765568, first: anger}
  '[].finest': {count: 674, crc: 199562112, first: 19, sum: 14179.0023}
  '[].group': {count: 674, crc: 4107441008, first: female}
  '[].high': {count: 674, crc: 199562112, first: 7.958418017550006, sum: 6426.038102}
  '[].in_models': {count: 674, crc: 955316199, first: true}
  '[].low': {count: 674, crc: 199562112, first: 5.078250389759518, sum: -559.4335785}
  '[].mean': {count: 674, crc: 199562112, first: 6.518334203654762, sum: 2933.302262}
  '[].measure': {count: 674, crc: 3800271075, first: pitch}
  '[].speakers': {count: 674, crc: 199562112, first: 19, sum: 30053.63501}
  '[].suspect': {count: 674, crc: 954977538, first: false}
headlines.csv:
  '[].name': {count: 17, crc: 1985205318, first: corpora}
  '[].paper': {count: 17, crc: 3579439412, first: '24'}
  '[].value': {count: 17, crc: 4234603256, first: 10.0, sum: 65704.64852}
held_out_uar.csv:
  '[].c': {count: 10, crc: 1549665271, first: null, sum: 9.89188842}
  '[].classifier': {count: 10, crc: 1896673420, first: base}
  '[].fold': {count: 10, crc: 570473017, first: all}
  '[].uar': {count: 10, crc: 3035294026, first: 0.349649743190062, sum: 7.654805411}
heterogeneity.csv:
  '[].corpora': {count: 42, crc: 2565578862, first: 9, sum: 672.3684248}
  '[].emotion': {count: 42, crc: 1539093917, first: anger}
  '[].i_squared': {count: 42, crc: 2565578862, first: 0.969352031751263, sum: 78.86494765}
  '[].of_model': {count: 42, crc: 2324275180, first: 'corpus, without a speaker level (the paper’s way)'}
  '[].term': {count: 42, crc: 326655366, first: RC1}
  '[].with_speakers_corpora': {count: 42, crc: 2565578862, first: 9, sum: 672.3684248}
  '[].with_speakers_i_squared': {count: 42, crc: 2565578862, first: 0.959071352746323, sum: 61.38396876}
loadings.csv:
  '[].RC1': {count: 88, crc: 2961650136, first: 0.381555177231356, sum: 2.289486066}
  '[].RC2': {count: 88, crc: 2961650136, first: 0.179131776552659, sum: 23.06932298}
  '[].RC3': {count: 88, crc: 2961650136, first: 0.75575672773753, sum: 8.009761365}
  '[].RC4': {count: 88, crc: 2961650136, first: -0.187889406131412, sum: -3.613486115}
  '[].RC5': {count: 88, crc: 2961650136, first: 0.273894322492068, sum: 12.13208247}
  '[].RC6': {count: 88, crc: 2961650136, first: -0.051020090278063, sum: 12.16149127}
  '[].RC7': {count: 88, crc: 2961650136, first: -0.157988025753366, sum: 8.177845738}
  '[].feature': {count: 88, crc: 2904096255, first: F0semitoneFrom27.5Hz_sma3nz_amean}
parameters.csv:
  '[].ess_bulk': {count: 870, crc: 2047331882, first: 2958.177425061102, sum: 3404892.354}
  '[].high': {count: 870, crc: 2047331882, first: 0.357951967865228, sum: 2646.344588}
  '[].low': {count: 870, crc: 2047331882, first: -0.74257869541645, sum: 483.5690219}
  '[].mean': {count: 870, crc: 2047331882, first: -0.161311854496569, sum: 1504.463187}
  '[].model': {count: 870, crc: 3150549108, first: null model}
  '[].parameter': {count: 870, crc: 4014266954, first: 'b[anger,Intercept]'}
  '[].r_hat': {count: 870, crc: 2047331882, first: 1.000245885981411, sum: 1746.60583}
  '[].sd': {count: 870, crc: 2047331882, first: 0.347717140697661, sum: 688.3982301}
pool.csv:
  '[].cultures': {count: 10, crc: 3475472364, first: ET-am}
  '[].emotions.anger': {count: 10, crc: 2564281859, first: 473.0, sum: 9020.670926}
  '[].emotions.disgust': {count: 10, crc: 2450362303, first: null, sum: 3671.770763}
  '[].emotions.fear': {count: 10, crc: 593989264, first: 497.0, sum: 6772.170102}
  '[].emotions.happiness': {count: 10, crc: 3035294026, first: 477, sum: 9543.298539}
  '[].emotions.neutral': {count: 10, crc: 3035294026, first: 507, sum: 8778.760619}
  '[].emotions.sadness': {count: 10, crc: 2564281859, first: 459.0, sum: 8827.641715}
  '[].emotions.surprise': {count: 10, crc: 264458354, first: null, sum: 3104.774905}
  '[].laboratory': {count: 10, crc: 2627477088, first: null}
  '[].left_out.emotion not modelled': {count: 10, crc: 2088100773, first: null, sum: 1131.25147}
  '[].left_out.no voiced sound': {count: 10, crc: 1484479168, first: 5.0, sum: 126.7037897}
  '[].minutes': {count: 10, crc: 3035294026, first: 123.19333333333334, sum: 2467.932158}
  '[].name': {count: 10, crc: 2863326252, first: ASED}
  '[].override_reason': {count: 10, crc: 2627477088, first: null}
  '[].own_devices': {count: 10, crc: 3804642279, first: false}
  '[].protocol': {count: 10, crc: 2627477088, first: null}
  '[].recordings': {count: 10, crc: 3035294026, first: 2413, sum: 55513.43838}
  '[].simulated': {count: 10, crc: 3804642279, first: false}
  '[].slug': {count: 10, crc: 1098270243, first: ased}
  '[].speakers': {count: 10, crc: 3035294026, first: 65, sum: 655.3492556}
  '[].synthetic': {count: 10, crc: 3804642279, first: false}
  '[].version': {count: 10, crc: 2627477088, first: null}
predictive_checks.csv:
  '[].count': {count: 32, crc: 3056174181, first: 57, sum: 167265.1519}
  '[].inside': {count: 32, crc: 3056174181, first: 57, sum: 124478.0189}
  '[].model': {count: 32, crc: 272350103, first: null model}
  '[].statistic': {count: 32, crc: 2850967766, first: counts_by_corpus}
profiles.csv:
  '[].corpus': {count: 264, crc: 1531956733, first: ased}
  '[].emotion': {count: 264, crc: 578285712, first: anger}
  '[].high': {count: 264, crc: 3957165042, first: 9.679361708286306, sum: 2915.817001}
  '[].in_models': {count: 264, crc: 3183741964, first: true}
  '[].low': {count: 264, crc: 3957165042, first: 7.561479541200595, sum: -647.8575906}
  '[].mean': {count: 264, crc: 3957165042, first: 8.620420624743451, sum: 1133.979705}
  '[].measure': {count: 264, crc: 2745318690, first: pitch}
  '[].speakers': {count: 264, crc: 3957165042, first: 50, sum: 11469.5523}
  '[].suspect': {count: 264, crc: 931442149, first: false}
recognition.csv:
  '[].chance': {count: 4, crc: 248610909, first: 0.182857142857143, sum: 1.808802454}
  '[].classifier': {count: 4, crc: 1775989928, first: base}
  '[].obstacle': {count: 4, crc: 1605335721, first: null}
  '[].over_svm_high': {count: 4, crc: 2182497289, first: 0.011541203518018, sum: 0.06949008857}
  '[].over_svm_low': {count: 4, crc: 2182497289, first: -0.011711540033316, sum: -0.05859587527}
  '[].over_svm_mean': {count: 4, crc: 2182497289, first: -8.5168257649e-05, sum: 0.005447106651}
  '[].uar_high': {count: 4, crc: 248610909, first: 0.380908675185437, sum: 3.446857319}
  '[].uar_low': {count: 4, crc: 248610909, first: 0.333857615937843, sum: 3.020123244}
  '[].uar_mean': {count: 4, crc: 248610909, first: 0.35738314556164, sum: 3.233490281}
  '[].unseen': {count: 4, crc: 611673801, first: speaker}
robustness.csv:
  '[].comparable': {count: 42, crc: 283548153, first: true}
  '[].congruence': {count: 42, crc: 2565578862, first: 0.914008387060799, sum: 61.67007567}
  '[].factor': {count: 42, crc: 326655366, first: RC1}
  '[].group': {count: 42, crc: 378763517, first: en}
  '[].level': {count: 42, crc: 686549888, first: language}
  '[].recordings': {count: 42, crc: 2565578862, first: 11683, sum: 445109.6575}
transfer.csv:
  '[].baseline': {count: 20, crc: 3571729941, first: none}
  '[].chance': {count: 20, crc: 33277262, first: 0.2, sum: 7.265579783}
  '[].corpus': {count: 20, crc: 551156176, first: ased}
  '[].recall': {count: 20, crc: 33277262, first: 0.274133066182113, sum: 14.83036132}
variability.csv:
  '[].emotion': {count: 126, crc: 1357704237, first: anger}
  '[].groups': {count: 126, crc: 1311205497, first: 2, sum: 16747.97646}
  '[].high': {count: 126, crc: 1311205497, first: 0.746086602210998, sum: 356.9058724}
  '[].level': {count: 126, crc: 1359190023, first: sex}
  '[].low': {count: 126, crc: 1311205497, first: 0.092190185002983, sum: 196.0853452}
  '[].mean': {count: 126, crc: 1311205497, first: 0.419410368526878, sum: 271.6701993}
  '[].sd': {count: 126, crc: 1311205497, first: 0.201845269677482, sum: 50.96947039}
  '[].term': {count: 126, crc: 984672287, first: RC1}
